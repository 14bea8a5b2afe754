#include "lessons/files/user_files.h"
#include "lessons/progress/marking.h"
#include "lessons/progress/record_file.h"
#include "lessons/progress/selection_table.h"
#include "tests/support/experiments.h"
#include "tests/support/lessons.h"

#include <QRegularExpression>
#include <QTemporaryDir>

namespace dtlab {

namespace {

RecordFile::Change answering(const std::string& step)
{
    return [step](Record& record) { record.lessons["a.b 课"].steps[step].answer = "\"yes\""; };
}

/// As in "forward/prediction=1".
QStringList marksIn(const std::string& id, const Record& record)
{
    QStringList marks;
    for (const Mark& mark : Examiner(id, courseLesson(id)).marksOf(record))
        if (mark.right)
            marks.append(QString(mark.name.c_str()).section('/', 1) + (*mark.right ? "=1" : "=0"));
    return marks;
}

} // namespace

class ProgressTest : public QObject {
    Q_OBJECT

private slots:
    void twoWindowsLoseNothing()
    {
        const QTemporaryDir folder;
        RecordFile one(folder.path());
        RecordFile other(folder.path());
        one.change(answering("1"));
        other.change(answering("2"));
        one.change(answering("3"));
        QCOMPARE(RecordFile(folder.path()).record().lessons.at("a.b 课").steps.size(), 3);
    }

    void aFileCutShortAnywhereIsSetAside()
    {
        const QByteArray whole =
            QByteArray::fromStdString(must(readTextFile(DTLAB_SOURCE "/tests/samples/progress-2.toml")));
        for (qsizetype length = 0; length < whole.size() - 1; length += 23) {
            const QTemporaryDir folder;
            QVERIFY(writeFile(folder.filePath("progress.toml"), whole.left(length)));
            RecordFile file(folder.path());
            file.change(answering("1"));
            VERIFY_CONTAINS(file.notice().text().c_str(), "progress-damaged-1.toml");
            QFile aside(folder.filePath("progress-damaged-1.toml"));
            QVERIFY(aside.open(QIODevice::ReadOnly) && aside.readAll() == whole.left(length));
            QVERIFY(RecordFile(folder.path()).record().find("a.b 课", "1"));
        }
    }

    void theEndOfAFileCountsInCapitalsToo()
    {
        QByteArray text =
            QByteArray::fromStdString(must(readTextFile(DTLAB_SOURCE "/tests/samples/progress-2.toml")));
        QVERIFY(text.contains("[end]"));
        const QTemporaryDir folder;
        QVERIFY(writeFile(folder.filePath("a.toml"), text.replace("[end]", "[End]")));
        QVERIFY(readRecord(folder.filePath("a.toml")));
    }

    void aLaterFormatIsLeftAloneAndChangesWait()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("progress.toml");
        QVERIFY(writeFile(path, "format = 99"));
        RecordFile file(folder.path());
        file.change(answering("1"));
        VERIFY_CONTAINS(file.notice().text().c_str(), "not being saved");
        QCOMPARE(must(readTextFile(path)), "format = 99");
        QVERIFY(file.record().find("a.b 课", "1") && QFile::remove(path));
        file.change(answering("2"));
        QVERIFY(file.notice().empty() && must(readRecord(path)).find("a.b 课", "1"));
    }

    void theFirstFormatIsTakenOverOnce()
    {
        const QTemporaryDir folder;
        QVERIFY(QFile::copy(DTLAB_SOURCE "/tests/samples/progress-1.ini", folder.filePath("progress.ini")));
        RecordFile file(folder.path());
        QCOMPARE(file.record().lastLesson, "four-personalities");
        QCOMPARE(file.record().lessons.at("four-personalities").lastStep, "tame");
        QVERIFY(file.record().find("four-personalities", "spring"));
        QCOMPARE(marksIn("four-personalities", file.record()),
                 (QStringList{"forward/prediction=0", "tame/task=1"}));
        file.reset();
        QVERIFY(RecordFile(folder.path()).record().lessons.empty());
        QCOMPARE(must(readRecord(folder.filePath("progress-before-reset-1.toml"))).lessons.size(), 1);
    }

    void answersAreRunAgain()
    {
        Record record = must(readRecord(DTLAB_SOURCE "/tests/samples/progress-2.toml"));
        QCOMPARE(marksIn("four-personalities", record), (QStringList{"forward/prediction=1", "tame/task=1"}));
        QCOMPARE(marksIn("stacks", record), QStringList{"resting/prediction=1"});
        QCOMPARE(marksIn("write-your-own", record), QStringList{"first/task=1"});
        // One that does not solve it, one that no slider reaches, and one that is no number.
        for (const char* forged : {"0.35", "1e-300", "yes"}) {
            record.lessons["four-personalities"].steps["tame"].solution = Inputs{{"dt", forged}};
            QCOMPARE(marksIn("four-personalities", record).back(), "tame/task=0");
        }
    }

    /// The sample is the whole course as it was released, with every question and task done right.
    void aFinishedCourseStillCounts()
    {
        const Record record = must(readRecord(DTLAB_SOURCE "/tests/samples/progress-2-complete.toml"));
        QStringList marks;
        for (const auto& [id, lesson] : record.lessons)
            marks += marksIn(id, record);
        QCOMPARE(marks.filter("/task=1").size(), 41);
        QCOMPARE(marks.filter("/prediction=").size(), 74);
        // The engine's result there has been corrected.
        QCOMPARE(marks.filter("=0"), QStringList{"creep/prediction=0"});
    }

    void theThirdFormatKeepsValuesAndLines()
    {
        const Record record = must(readRecord(DTLAB_SOURCE "/tests/samples/progress-3.toml"));
        QStringList marks;
        for (const Mark& mark :
             Examiner("ways", must(loadLesson(DTLAB_SOURCE "/tests/samples/lesson-1-questions")))
                 .marksOf(record))
            if (mark.right.value_or(false))
                marks.append(mark.name.c_str());
        QCOMPARE(marks, (QStringList{"ways/derive/derivation", "ways/calculate/prediction",
                                     "ways/place/prediction"}));
        QCOMPARE(record.seed, 271828);
    }

    void theTableHoldsWhatWasTried()
    {
        const Record record = must(readRecord(DTLAB_SOURCE "/tests/samples/progress-2.toml"));
        const QString csv = csvOf(selectionTable(courseLesson("choosing"), "choosing", record), {}).c_str();
        QCOMPARE(csv.count('\n'), 1 + 5 * 6);
        VERIFY_CONTAINS(csv, QRegularExpression("\nStiff,Backward Euler,true,true,.*,5.5,true\n"));
        VERIFY_CONTAINS(csv, QRegularExpression("\nStiff,RK4,true,false,.*,,false\n"));
        VERIFY_CONTAINS(csv, "\nStiff,Verlet,false,,");
    }
};

const bool progressTestRegistered = registerSuite<ProgressTest>("progress");

} // namespace dtlab

#include "progress_test.moc"
