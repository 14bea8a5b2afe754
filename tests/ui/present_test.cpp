#include "lessons/files/user_files.h"
#include "tests/support/experiments.h"
#include "tests/ui/driver.h"
#include "ui/lesson/option_row.h"
#include "ui/lesson/step_pane.h"
#include "ui/present/lecturer_view.h"
#include "ui/present/room_view.h"

#include <QListWidget>
#include <QPlainTextEdit>
#include <QRegularExpression>

namespace dtlab {

namespace {

/// The window on the room's display, worked by a clicker.
struct Room {
    const Driver& app;

    QWidget& window() const { return *app.window->lectern().projection()->room(); }

    void press(Qt::Key key) const
    {
        if (QTest::qWaitForWindowActive(&window()))
            QTest::keyClick(window().windowHandle(), key);
    }

    /// Besides the true solution.
    std::size_t curves() const
    {
        const Figure figure = window().findChild<StepPane*>()->figure().value_or(Figure{});
        return figure.charts.empty() ? 99 : figure.charts[0].series.size() - 1;
    }

    int ink() const { return pixelsLike(window().grab().toImage(), QColor(0xE5, 0x1C, 0x23)); }

    /// All the words that the room can read.
    QString words() const { return window().findChild<QWidget*>("slide")->accessibleName(); }
};

bool says(const QWidget& window, const QString& words)
{
    return std::ranges::any_of(window.findChildren<QWidget*>(), [&](const QWidget* widget) {
        return widget->isVisible() && widget->accessibleName().contains(words);
    });
}

} // namespace

class PresentTest : public QObject {
    Q_OBJECT

private slots:
    void theRoomGetsTheQuestionThenTheCurveThenTheAnswer()
    {
        const Driver app;
        app.click("Forward Euler");
        app.click("fades");
        app.press(Qt::Key_F5);
        const Room room{app};
        QTRY_COMPARE(room.curves(), 0);
        QVERIFY(room.window().isFullScreen() && !app.window->isVisible());
        QVERIFY(!says(room.window(), "compound interest") && !says(room.window(), "A tangent always"));
        app.window->lectern().projection()->presentation().vote("fades");
        QVERIFY(!room.words().contains("✗"));
        room.press(Qt::Key_PageDown);
        QTRY_COMPARE(room.curves(), 1);
        QVERIFY(!room.words().contains("✓"));
        room.press(Qt::Key_PageDown);
        const Page& page = app.window->course().page(app.window->course().stepIndex());
        const auto [right, reason] =
            partsOfChoice(*std::ranges::find(page.blocks, "grows", &Block::argument));
        QTRY_VERIFY(room.words().section("✓", 1).section('\n', 0, 0).endsWith(right.c_str()));
        VERIFY_CONTAINS(room.words(), QString::fromStdString(reason).simplified().left(12));
        VERIFY_CONTAINS(room.words(), "✗");
        QVERIFY(!says(room.window(), QString::fromStdString(page.blocks.at(0).text).simplified().left(20)));
        room.press(Qt::Key_PageUp);
        QVERIFY(!room.words().contains("✓"));

        room.press(Qt::Key_B);
        QCOMPARE(pixelsLike(room.window().grab().toImage(), Qt::black),
                 room.window().width() * room.window().height());
        room.press(Qt::Key_PageDown);
        QVERIFY(says(room.window(), "Forward Euler"));
        QVERIFY(!room.words().contains("✓"));
        room.press(Qt::Key_Escape);
        QTRY_VERIFY(app.window->isVisible());
        QCOMPARE(app.find<OptionRow>("fades").mark(), OptionRow::Mark::Wrong);
    }

    void anExperimentsCurvesComeOneByOne()
    {
        const Driver app;
        app.click("Lab");
        app.pick("Present this");
        const Room room{app};
        QTRY_COMPARE(room.curves(), 1);
        room.press(Qt::Key_Right);
        QTRY_COMPARE(room.curves(), 2);
        room.press(Qt::Key_Minus); // It builds the windows anew, as a change of displays does.
        QTest::qWait(100);
        QTRY_COMPARE(room.curves(), 2);
        room.press(Qt::Key_A);
        QTRY_COMPARE(room.curves(), 6);
    }

    void aTalkOfOnesOwnIsGivenToItsEnd()
    {
        const Driver app;
        const QString path = app.folder.filePath("talk.toml");
        QVERIFY(writeFile(
            path,
            "[[slide]]\ntitle = 'First'\n[[slide]]\ntitle = 'Second'\ntext = \"now\\n::: pause\\nlater\"\n"
            "[[slide]]\ntext = \"::: question\\nWhich?\\n::: answer\\nbecause\"\n"
            "experiment = { system = 'oscillator', methods = 'rk4' }"));
        QVERIFY(app.window->presentTalk(path.toStdString()));
        const Room room{app};
        room.press(Qt::Key_2);
        room.press(Qt::Key_Return);
        QVERIFY(room.words().contains("now") && !room.words().contains("later"));
        room.press(Qt::Key_Right);

        room.press(Qt::Key_P);
        QTest::mousePress(room.window().windowHandle(), Qt::LeftButton, {}, {100, 300});
        QTest::mouseMove(room.window().windowHandle(), {300, 300});
        QTest::mouseRelease(room.window().windowHandle(), Qt::LeftButton, {}, {300, 300});
        QVERIFY(room.ink() > 200);
        room.press(Qt::Key_Escape); // It lays down the pen.
        room.press(Qt::Key_Escape);
        QTRY_VERIFY(app.window->isVisible());
        QCOMPARE(app.find<QPlainTextEdit>("Title").toPlainText(), "Second");
        app.pick("Resume where you left off");
        QVERIFY(room.words().contains("later") && room.ink() > 200);
        room.press(Qt::Key_E);
        QCOMPARE(room.ink(), 0);

        room.press(Qt::Key_Right);
        QTRY_COMPARE(room.curves(), 0);
        room.press(Qt::Key_Right);
        QTRY_COMPARE(room.curves(), 1);
        QVERIFY(!room.words().contains("because"));
        room.press(Qt::Key_Right);
        VERIFY_CONTAINS(room.words(), "because");
        room.press(Qt::Key_Right);
        room.press(Qt::Key_Right);
        VERIFY_CONTAINS(room.words(), "The end");
        room.press(Qt::Key_Left);
        VERIFY_CONTAINS(room.words(), "because");
        room.press(Qt::Key_G);
        auto* slides = room.window().findChild<QListWidget*>();
        QTest::keyClick(slides, Qt::Key_Home);
        QTest::keyClick(slides, Qt::Key_Return);
        VERIFY_CONTAINS(room.words(), "First");
    }

    void theLectureFitsAndRunsToItsEndAndBack()
    {
        Typesetter typesetter;
        const Kit kit{themeForRoom(themes().front(), {1024, 768}), &typesetter, true};
        for (const Language& language : languages() | std::views::reverse) {
            setLanguage(language);
            Presentation talk(must(loadTalk("lecture", readTomlFile)), 0);
            QVERIFY(talk.talk().size() >= 20 && talk.slide().isCover(language));
            int presses = 0;
            for (; talk.next() != Presentation::Next::Nothing; ++presses, talk.forward()) {
                if (talk.isLive() && !talk.slide().entry.folder.isEmpty())
                    QTRY_VERIFY_WITH_TIMEOUT(!talk.session().measured().empty(), 60'000);
                for (const QSizeF size : {narrowSlide, wideSlide})
                    for (const Message& problem :
                         SlideSheet(kit, talk.slide(), talk.parts(), size).problems())
                        QFAIL((talk.slide().heading(language) + ": " + problem.text()).c_str());
            }
            QCOMPARE(talk.index() + 1, talk.talk().size());
            VERIFY_CONTAINS(RoomView(kit, talk).accessibleName(), say("The end"));
            for (; presses > 1; --presses)
                talk.back();
            QCOMPARE(talk.index(), 1);
        }
    }

    void aQuestionComesWithItsFacts()
    {
        const Driver app;
        app.openLesson("stability", "A quick thermometer");
        QVERIFY(app.window->lectern().presentShown());
        QTRY_VERIFY(says(Room{app}.window(), "Forward Euler takes 60 steps"));
    }

    void typedEquationsComeWithTheirParameters()
    {
        const Talk talk = must(talkOf(must(readExperiment(
            "equations = \"y' = -k y + steps + α t + b\"\nset = { k = 40, steps = 2, alpha = -1, b = 0.5 }",
            "lab"))));
        const Setup& setup = talk.at(0).lesson->steps.at(0).setup;
        QCOMPARE(
            must(setup.at({{"k", "7"}, {"alpha", "1"}}).and_then(&Experiment::plan)).system->valueOf("α"), 1);
        QVERIFY(setup.control("k") && !setup.control("steps") && !setup.control("b"));
        const std::string formula = talk[0].lesson->page(0, sourceLanguage).blocks.at(0).text;
        VERIFY_CONTAINS(QString::fromStdString(formula), QRegularExpression("y.* = -k.*steps. = 2.*b = 0.5"));
    }

    void aLongTitleWithTexIsShownWhole()
    {
        Typesetter typesetter;
        const Talk one = must(talkOf(must(readExperiment(
            "system = 'decay'\ntitle = 'A *title* that goes on and on, at $5 a word, until at last it comes to $y$'",
            "lab"))));
        Presentation talk(one, 0);
        const SlideSheet sheet({themes().front(), &typesetter, true}, one[0], talk.parts(), narrowSlide);
        VERIFY_CONTAINS(sheet.plainText(),
                        "A *title* that goes on and on, at $5 a word, until at last it comes to \uFFFC");
        QVERIFY(sheet.problems().empty() && sheet.liveRoom().height() > 0.8 * narrowSlide.height());
    }

    void theLecturerSeesTheAnswerFirst()
    {
        Typesetter typesetter;
        Presentation talk(must(loadTalk(DTLAB_SOURCE "/tests/samples/talk-1.toml", readTomlFile)), 0);
        QElapsedTimer clock;
        clock.start();
        Ink ink(talk);
        LecturerView view({themes().front(), &typesetter}, talk, ink, clock, nullptr);
        view.show();
        QTRY_VERIFY(says(view, "✓ Right") && says(view, "104,384"));
        QVERIFY(talk.session().awaitsAnswer() && says(view, "Next: curve 1 of 1"));
    }
};

const bool presentTestRegistered = registerSuite<PresentTest>("present");

} // namespace dtlab

#include "present_test.moc"
