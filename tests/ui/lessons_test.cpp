#include "core/faults/fault.h"
#include "lessons/files/user_files.h"
#include "tests/support/experiments.h"
#include "tests/ui/driver.h"
#include "ui/lesson/option_row.h"
#include "ui/text/prose_view.h"

#include <QInputDialog>
#include <QLabel>
#include <QPlainTextEdit>
#include <QToolTip>

namespace dtlab {

class LessonsTest : public QObject {
    Q_OBJECT

private slots:
    void aSceneWaitsForAnEstimate()
    {
        const Driver app;
        QVERIFY(app.window->openLesson("stacks"));
        app.press(Qt::Key_Space);
        app.press(Qt::Key_End);
        QVERIFY(!app.playback().isPlaying() && app.playback().time() == 0 && !app.shows("Meter"));
        app.enter("Your guess", "1");
        app.click("That is my guess");
        QTRY_VERIFY(app.shows("It is 0.163"));
        QCOMPARE(app.find<OptionRow>("outcome").mark(), OptionRow::Mark::Wrong);
        QVERIFY(app.shows("Smaller than that") && !app.shows("Larger than that"));
        QVERIFY(app.playback().isPlaying());
        app.enter("Step Δt", "1/30");
        QTRY_VERIFY(app.shows("0.3267"));
        app.click("Open in Scene");
        QTRY_VERIFY(app.shows("Faults"));
    }

    void trialsFillTheTable()
    {
        const Driver app;
        app.openLesson("choosing", "Trial 2");
        app.click("Backward Euler");
        QTRY_VERIFY(app.shows("solved"));
        app.click("Your table");
        QTRY_VERIFY(app.all<QLabel>("not tried").size() >=
                    30 - 3); // The first options may have run on the way.
        QCOMPARE(app.all<QLabel>("✓\n").size(), 1);
        app.click("Save as CSV…");
        const std::string csv = must(readTextFile(app.chooseFile("t.csv")));
        VERIFY_CONTAINS(csv.c_str(), "Stiff,Backward Euler,true,true");
    }

    void typedRulesAreJudgedAndKept()
    {
        Driver app;
        QVERIFY(app.window->openLesson("write-your-own"));
        app.find<QPlainTextEdit>("Your method").setPlainText("v += a*dt\nx += v*dt");
        QTRY_VERIFY(app.shows("solved"));
        app.find<QPlainTextEdit>("Your method").setPlainText("v += a*");
        app.find<QLabel>("ruleMistake");
        QTRY_VERIFY(!app.shows("solved") && !app.shows("Graduated"));
        app.click("Lab");
        app.click("Write your own method");
        app.find<QPlainTextEdit>("Your method").setPlainText("x += v*dt # mine");
        QTRY_VERIFY(readTextFile(app.folder.filePath("progress.toml")).value_or("").find("# mine") !=
                    std::string::npos);

        app.restart();
        QCOMPARE(app.find<QPlainTextEdit>("Your method").toPlainText(), "v += a*");
        app.click("Lab");
        app.click("Write your own method");
        QCOMPARE(app.find<QPlainTextEdit>("Your method").toPlainText(), "x += v*dt # mine");
    }

    void aMysteryCountsChecksAndGuesses()
    {
        const Driver app;
        app.openLesson("mystery", "Four suspects");
        QVERIFY(!app.window->currentScreen()->experiment());
        QCOMPARE(app.find<QComboBox>("The fault is").count(), 4);
        app.click("penetration");
        QTRY_VERIFY(app.shows("(now 1)"));
        const std::vector<std::string> hidden = sceneIn(app.figure().experiment).faults;
        app.click("Next");
        app.click("Back");
        QTRY_VERIFY(app.shows("(now 1)"));
        QCOMPARE(sceneIn(app.figure().experiment).faults, hidden);
        app.choose("The fault is",
                   worded(must(faultNamed(sceneIn(app.figure().experiment).faults.at(0)))->name));
        app.click("Name it");
        QTRY_VERIFY(app.shows("solved"));
        app.click("Another mystery");
        QTRY_VERIFY(app.shows("(now 0)") && !app.shows("solved"));
    }

    void theGuideLeadsToLessonsAndFaults()
    {
        const Driver app;
        app.click("Contents");
        app.click("Glossary");
        QTRY_VERIFY(app.shows("shadow energy"));
        app.enter("Search the course", "spiral of death");
        app.click("›  The spiral of death");
        QTRY_VERIFY(app.shows("The accumulator has a danger"));

        app.click("Contents");
        app.click("Methods");
        app.click("Save as PDF…");
        QFile pdf(app.chooseFile("methods.pdf"));
        QVERIFY(pdf.open(QIODevice::ReadOnly) && pdf.readAll().count("/Type /Page\n") == 1);
        app.click("What is going wrong?");
        app.click("It creeps");
        app.click("Check: A box holds");
        QCOMPARE(sceneIn(app.figure().experiment).faults, std::vector<std::string>{"position-before-solve"});
        QTRY_VERIFY(app.shows("Back to the scene"));
    }

    void aTermExplainsItself()
    {
        const Driver app;
        auto& prose = app.find<ProseView>("Pull a mass");
        for (int y = 5; y < prose.height() && !QToolTip::isVisible(); y += 8)
            for (int x = 5; x < prose.width() && !QToolTip::isVisible(); x += 20)
                QTest::mousePress(&prose, Qt::LeftButton, {}, {x, y});
        VERIFY_CONTAINS(QToolTip::text(), "one step later");
    }

    void progressIsHandedInAndReset()
    {
        const Driver app;
        app.click("Forward Euler");
        app.click("grows");
        app.click("Contents");
        QTRY_VERIFY(app.shows("Steps done: 2 of 10"));
        app.pick("Export it, to hand in…");
        app.find<QInputDialog>().setTextValue("小明");
        app.find<QInputDialog>().accept();
        QCOMPARE(app.find<QLineEdit>("fileNameEdit").text(), "progress-小明.toml");
        const Record handedIn = must(readRecord(app.chooseFile("mine.toml")));
        QVERIFY(handedIn.name == "小明" && handedIn.find("four-personalities", "forward")->answer == "grows");
        app.pick("Reset all progress…");
        app.click("Reset");
        QVERIFY(
            !must(readRecord(app.folder.filePath("progress.toml"))).find("four-personalities", "forward"));
    }

    void aLecturersLessonFollowsItsFiles()
    {
        const Driver app;
        app.click("Lab");
        app.pick("New lesson from this experiment…");
        const QString folder = app.chooseFile("我的课");
        QTRY_VERIFY(app.shows("Write here"));
        const auto edit = [&](const char* name, const char* from, const char* to) {
            return writeFile(folder + name,
                             QByteArray::fromStdString(must(readTextFile(folder + name))).replace(from, to))
                .has_value();
        };
        QVERIFY(edit("/en.md", "Write here", "<b>Mine</b> ![](/etc/hostname)"));
        QTRY_VERIFY(app.shows("<b>Mine</b>"));
        QVERIFY(edit("/en.md", "Delta", "Dleta"));
        QTRY_VERIFY(app.shows("en.md, line 7: TeX cannot read"));
        QVERIFY(edit("/en.md", "Dleta", "Delta") && edit("/en.md", "{{steps}}", "{{stpes}}"));
        QTRY_VERIFY(app.shows("en.md, line 9: This step measures no “stpes”"));
        QVERIFY(app.shows("<b>Mine</b>"));
        QVERIFY(edit("/en.md", "{{stpes}}", "{{steps}}") && edit("/lesson.toml", "steps >= 0", "steps < 0"));
        QTRY_VERIFY(app.shows("lesson.toml, line 14: The claim"));
    }

    void textGrows()
    {
        const Driver app;
        const int before = app.find<ProseView>("Pull a mass").heightForWidth(400);
        app.press(Qt::Key_Equal, Qt::ControlModifier);
        QTRY_VERIFY(app.find<ProseView>("Pull a mass").heightForWidth(400) > 1.05 * before);
    }
};

const bool lessonsTestRegistered = registerSuite<LessonsTest>("lessons");

} // namespace dtlab

#include "lessons_test.moc"
