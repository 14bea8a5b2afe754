#include "lessons/files/user_files.h"
#include "lessons/model/transcript.h"
#include "lessons/progress/marking.h"
#include "tests/lessons/first_finding.h"
#include "tests/support/experiments.h"

#include <QTemporaryDir>

#include <cmath>

// The sample's experiment is forward Euler on x'' = -x from rest. One step of h from x ends at (x, -h x), and
// multiplies the energy by 1 + h^2.

namespace dtlab {

namespace {

constexpr const char* sampleFolder = DTLAB_SOURCE "/tests/samples/lesson-1-questions";

/// "1", "0", or "" if it was not attempted.
QString markFor(const std::string& name, const StepRecord& done)
{
    Record record;
    record.lessons["ways"].steps[name.substr(0, name.find('/'))] = done;
    // As it is handed in.
    const QTemporaryDir folder;
    must(writeFile(folder.filePath("mine.toml"), QByteArray::fromStdString(writeRecord(record))));
    for (const Mark& mark : Examiner("ways", must(loadLesson(sampleFolder)))
                                .marksOf(must(readRecord(folder.filePath("mine.toml")))))
        if (mark.name == "ways/" + name)
            return !mark.right ? "" : *mark.right ? "1" : "0";
    return "no such column";
}

std::string sketchOf(double (*height)(double))
{
    std::vector<Point> points;
    for (int i = 0; i <= 20; ++i)
        points.push_back({i / 2.0, height(i / 2.0)});
    return ChartQuestion::answerFrom(points);
}

QString onPaper(const std::string& id, bool withAnswers)
{
    const Lesson lesson = must(loadLesson(sampleFolder));
    const LessonStep& step = *std::ranges::find(lesson.steps, id, &LessonStep::id);
    QString text;
    for (const Passage& passage : must(transcriptOf(step, lesson.in(sourceLanguage).pages.at(id),
                                                    withAnswers ? Reveal::Solutions : Reveal::Nothing, {})))
        text += QString::fromStdString(passage.markdown) + '\n';
    return text;
}

} // namespace

class QuestionsTest : public QObject {
    Q_OBJECT

private slots:
    void verifyFindsWhatIsWrong_data()
    {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("report");
        const auto row = [](const char* name, const char* from, const char* to, const char* report) {
            QTest::newRow(name) << QString(from) << QString(to) << QString(report);
        };
        row("nothing", "Ways", "Ways", "all holds");
        row("a false line", "1 - dt^2", "1 - dt", "pythagoras");
        row("a line without text", "::: line pythagoras", "::: line", "pythagoras");
        row("a drawing for no line", "line = 3", "line = 4", "waits for line 4");
        row("a drawing on no chart", "{ on = \"phase\", dots", "{ on = \"error\", dots", "no chart “error”");
        row("a drag of no slider", R"("animation", x = "x")", R"("animation", x = "dt")",
            "must name a slider");
        row("a slip that is right for one draw", "\"h x\"", "\"-0.4 x\"", "also gives the right answer");
        row("an answer of nothing", "x = [1, 2, 3]", "x = [1, 2, 0]", "The right answer is 0");
        row("one given value", "x = [1, 2, 3]", "x = [1]", "at least two");
        row("the answer in the question", "after one step?", "after one step? {{v1}}", "before the learner");
        row("a point off the chart", "y = \"v1\" }", "y = \"9 v1\" }", "outside the chart");
        row("an axis that follows the curve", "y = [0, 3], ", "", "give the answer away");
        row("a sketch that needs no thought", "y = [0, 3]", "y = [-20, 20]", "A level line");
        row("two questions", "sketch = {", "place = { on = \"energy\", x = \"1\", y = \"1\" }\nsketch = {",
            "one question");
    }

    void verifyFindsWhatIsWrong()
    {
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(QString, report);
        const QTemporaryDir folder;
        for (const char* name : {"lesson.toml", "en.md"}) {
            QString text = QString::fromStdString(must(readTextFile(QDir(sampleFolder).filePath(name))));
            QVERIFY(writeFile(folder.filePath(name), text.replace(from, to).toUtf8()));
        }
        VERIFY_CONTAINS(firstFindingIn(folder.path()), report);
    }

    void aCalculationIsMarkedWithItsOwnValues()
    {
        const Inputs given{{"h", "0.25"}, {"x", "3"}};
        QCOMPARE(markFor("calculate/prediction", {.answer = "-0.74", .given = given}), "1");
        QCOMPARE(markFor("calculate/prediction", {.answer = "-0.72", .given = given}), "0");
        QCOMPARE(markFor("calculate/prediction", {.answer = "-0.5", .given = given}), "0"); // Another's.
        // Right, but for values that nobody is given.
        QCOMPARE(markFor("calculate/prediction", {.answer = "-1", .given = {{"h", "1"}, {"x", "1"}}}), "0");
        QCOMPARE(markFor("calculate/prediction", {}), "");
    }

    void aPointIsMarkedByItsDistance()
    {
        // 4% of an axis is 0.12.
        QCOMPARE(markFor("place/prediction", {.answer = "1.08 -0.42"}), "1");
        QCOMPARE(markFor("place/prediction", {.answer = "1.1 -0.4"}), "0");
        QCOMPARE(markFor("place/prediction", {.answer = "1"}), "0");
        QCOMPARE(markFor("place/prediction", {.answer = "nan nan"}), "0");
    }

    void aSketchIsMarkedByItsShape()
    {
        // 1.01^(10 t) is e^(0.0995 t).
        QCOMPARE(
            markFor("sketch/prediction", {.answer = sketchOf([](double t) { return std::exp(t / 10); })}),
            "1");
        QCOMPARE(
            markFor("sketch/prediction", {.answer = sketchOf([](double t) { return std::exp(-t / 10); })}),
            "0");
        QCOMPARE(markFor("sketch/prediction", {.answer = sketchOf([](double) { return 1.7; })}), "0");
        QCOMPARE(markFor("sketch/prediction", {.answer = "0 1"}), "0");
    }

    void aDerivationCountsOnceItIsUnfolded()
    {
        QCOMPARE(markFor("derive/derivation", {.lines = 3}), "1");
        QCOMPARE(markFor("derive/derivation", {.lines = 2}), "0");
    }

    void paperHoldsTheAnswersBack()
    {
        VERIFY_CONTAINS(onPaper("derive", false), "By Pythagoras");
        VERIFY_CONTAINS(onPaper("calculate", false), "What is the velocity");
        QVERIFY(!onPaper("calculate", false).contains("It is $-"));
        VERIFY_CONTAINS(onPaper("calculate", true), "It is $-");
        VERIFY_CONTAINS(onPaper("place", false), "Mark the point");
        VERIFY_CONTAINS(onPaper("sketch", false), "Sketch the curve");
    }
};

const bool questionsTestRegistered = registerSuite<QuestionsTest>("questions");

} // namespace dtlab

#include "questions_test.moc"
