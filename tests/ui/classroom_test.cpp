#include "lessons/engines/shell_words.h"
#include "tests/ui/scene_driver.h"
#include "ui/scene/moving_resolution.h"
#include "ui/widgets/errand.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/number_field.h"

#include <QAccessible>
#include <QFileOpenEvent>
#include <QSemaphore>

namespace dtlab {

/// The window on a busy laptop, and on other systems.
class ClassroomTest : public QObject {
    Q_OBJECT

    /// Keeps every errand from starting for as long as it lives, as if each step took that long.
    class Jam {
    public:
        Jam()
        {
            errandPool().waitForDone();
            for (int i = 0; i < errandPool().maxThreadCount(); ++i)
                errandPool().start([this] { gate_.acquire(); });
        }
        Jam(const Jam&) = delete;
        Jam& operator=(const Jam&) = delete;
        ~Jam()
        {
            gate_.release(errandPool().maxThreadCount());
            errandPool().waitForDone();
        }

    private:
        QSemaphore gate_;
    };

private slots:
    void aStepThatNeverEndsBlocksNothing()
    {
        ScenePlayer player;
        const SceneExperiment scene =
            sceneIn(must(readExperiment("[set]\ngravity = 0\n[[sphere]]\nposition = [0, 5, 0]", "test")));
        {
            const Jam jam;
            player.start(scene);
            player.playback().play();
            QTRY_COMPARE(player.slowness().text(), "Computing the next step…");
            player.start(scene); // The step under way is dropped, and not waited for.
            player.playback().seek(0.5);
            player.act(action::Push{0, {3, 0, 0}});
            QCOMPARE(player.run().steps(), 0);
        }
        // The push could not join the step that was under way, so it came with the second.
        player.playback().pause();
        player.playback().seek(1);
        QTRY_COMPARE(player.run().steps(), 60);
        QVERIFY(std::abs(player.run().world().bodies[0].x.x() - 3 * 59.0 / 60) < 1e-9);
        const Recording recording = player.recording();
        QVERIFY(!replay(recording, must(SceneRun::of(recording.experiment)), {}).firstDifference);
    }

    void aPauseDoesNotLeaveOneWorldBehindTheOther()
    {
        ScenePlayer player;
        player.start(sceneIn(must(
            readExperiment("[[cloth]]\npoints = [6, 6]\n[[run]]\ndt = 0.5\n[[run]]\ndt = 1e-4", "test"))));
        // The second world needs 5,000 steps for the first one's one, and a frame has no time for them all.
        connect(&player, &ScenePlayer::worldChanged, &player, [&] {
            if (player.run().steps() == 1)
                player.playback().pause();
        });
        player.playback().play();
        QTRY_COMPARE_WITH_TIMEOUT(player.run(1).steps(), 5000, 60'000);
    }

    void aSceneThatCannotKeepUpSaysSo()
    {
        // No machine steps a cloth in a microsecond.
        ScenePlayer player;
        player.start(sceneIn(must(readExperiment("dt = 1e-6\nduration = 1\n[[cloth]]", "test"))));
        player.playback().play();
        QTRY_VERIFY_WITH_TIMEOUT(
            player.slowness().text().find("a step of 0.001 ms takes") != std::string::npos, 60'000);
        player.playback().pause();
        QVERIFY(player.slowness().empty());
    }

    void aMovingPictureGivesUpPixelsAndTakesThemBack()
    {
        const QSize full(1920, 1080);
        MovingResolution resolution;
        const auto play = [&](int frames, double load) {
            for (int frame = 0; frame < frames; ++frame)
                resolution.noteFrame(resolution.pixelsFor(full), load);
            return resolution.pixelsFor(full);
        };
        QCOMPARE(resolution.pixelsFor(2 * full), full);
        play(30, 0.8);
        QCOMPARE(play(1, 3), full);
        play(30, 0.8);
        QCOMPARE(play(2, 1.2), QSize(1358, 764));
        QCOMPARE(play(500, 0.8), QSize(1358, 764));
        QCOMPARE(play(500, 5), QSize(679, 382));
        QCOMPARE(play(500, 0.2), full);
    }

    void everyKeyForRedoWorks()
    {
        const Driver app;
        app.click("Lab");
        app.enter("damping", "0.25");
        QVERIFY(QKeySequence::keyBindings(QKeySequence::Redo).contains(QKeySequence("Ctrl+Shift+Z")));
        for (const QKeySequence& keys : QKeySequence::keyBindings(QKeySequence::Redo)) {
            app.press(Qt::Key_Z, Qt::ControlModifier);
            QTRY_COMPARE(app.find<QLineEdit>("damping").text(), "0");
            app.press(keys[0].key(), keys[0].keyboardModifiers());
            QTRY_COMPARE(app.find<QLineEdit>("damping").text(), "0.25");
        }
    }

    void aNumberFieldsOwnTipOutlastsAMistake()
    {
        NumberField field("dt", true);
        field.setToolTip("Its own");
        for (const auto& [typed, isKept] : {std::pair("1/60", true), {"-1", false}, {"2", true}}) {
            field.selectAll();
            QTest::keyClicks(&field, typed);
            QTest::keyClick(&field, Qt::Key_Return);
            QCOMPARE(field.toolTip() == "Its own", isKept);
        }
    }

    void aFileThatTheSystemHandsOverOpensAndItsEncodingIsSaid()
    {
        const Driver app;
        const QString path = app.folder.filePath("mine.toml");
        must(writeFile(path, "title = 'M\xFCller'\nsystem = 'decay'"));
        QFileOpenEvent event(path);
        QCoreApplication::sendEvent(QCoreApplication::instance(), &event);
        QCOMPARE(app.window->windowTitle(), "mine.toml – dtlab");
        auto& notice = app.find<Notice>("read as GBK");
        QCOMPARE(QAccessible::queryAccessibleInterface(&notice)->role(), QAccessible::Notification);
    }

    void aWordIsQuotedForEachShell_data()
    {
        QTest::addColumn<QString>("posix");
        QTest::addColumn<QString>("windows");
        const auto row = [](const char* word, const QString& posix, const QString& windows) {
            QTest::newRow(word) << posix << windows;
        };
        row("a.png", "a.png", "a.png");
        row("x'' = -x", "\"x'' = -x\"", "\"x'' = -x\"");
        row("my\\a b.png", "'my\\a b.png'", QString("~my\\a b.png~").replace('~', '"'));
        row("$x'$", "'$x'\\''$'", "'$x''$'");
        row("“it’s”", "\"“it’s”\"", "'“it’’s”'");
    }

    void aWordIsQuotedForEachShell()
    {
        QFETCH(QString, posix);
        QFETCH(QString, windows);
        const QString word = QTest::currentDataTag();
        QCOMPARE(quotedForShell(word, Shell::Posix), posix);
        QCOMPARE(quotedForShell(word, Shell::Windows), windows);
        QCOMPARE(must(wordsOfCommand(posix.toStdString(), Shell::Posix)), std::vector{word.toStdString()});
    }
};

const bool classroomTestRegistered = registerSuite<ClassroomTest>("classroom");

} // namespace dtlab

#include "classroom_test.moc"
