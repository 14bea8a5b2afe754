#include "lessons/files/user_files.h"
#include "tests/ui/scene_driver.h"
#include "ui/scene/panels/recipes.h"

#include <QLabel>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QSpinBox>

namespace dtlab {

namespace {

const char* const twoBoxes =
    "[[box]]\nname = 'far'\nposition = [3, 0.5, 0]\n[[box]]\nname = '<b>near'\ncolour = '#ff0000'\n"
    "[view]\ntarget = [0, 0.5, 0]\ndistance = 8";

void drag(QWidget& view, QPoint from, QPoint to)
{
    QTest::mousePress(&view, Qt::LeftButton, {}, from);
    QTest::mouseMove(&view, to);
}

QString statusOf(const Driver& app, const char* check)
{
    return app.find<QAbstractButton>(check).accessibleDescription();
}

} // namespace

class SceneScreenTest : public QObject {
    Q_OBJECT

private slots:
    void theChecklistFollowsTheSwitches()
    {
        const Driver app;
        app.click("Scene");
        for (const char* check : {"spring-energy", "stack-sleeps", "slope-holds"})
            QTRY_COMPARE(statusOf(app, check), "Passed");
        app.click("Friction");
        QTRY_COMPARE(statusOf(app, "slope-holds"), "Skipped: Friction is off.");
        QTRY_COMPARE(statusOf(app, "stack-sleeps"), "Passed");
        app.click("Friction");
        app.click("Collisions");
        QTRY_COMPARE(statusOf(app, "stack-sleeps"), "Skipped: Collisions are off.");
        QTRY_COMPARE(statusOf(app, "spring-energy"), "Passed");
        QVERIFY(!app.shows("diagnosis"));
    }

    void aRowPlaysItsExperimentAndGivesItsRecipe()
    {
        const Driver app;
        openScene(app, twoBoxes);
        app.click("stack-sleeps");
        QCOMPARE(shownScene(app).bodies.size(), 5);
        QTRY_VERIFY(app.shows("Set up: With friction off"));
        app.click("Back to the scene");
        QCOMPARE(shownScene(app).bodies.size(), 2);
        QCOMPARE(recipeSheet(checklist({})).count("/Type /Page\n"), 1);
    }

    void rewindingShowsTheSameWorld()
    {
        const Driver app;
        app.click("Scene");
        const std::uint64_t early = worldAt(app, 0.25).hash();
        QVERIFY(worldAt(app, 1).hash() != early);
        QCOMPARE(worldAt(app, 0.25).hash(), early);
    }

    void aClickPicksAndADragOrbits()
    {
        const Driver app;
        openScene(app, twoBoxes);
        auto& view = app.find<QWidget>("3D view");
        const QColor middle = view.grab().toImage().pixelColor(view.rect().center());
        QVERIFY(middle.red() > 150 && middle.green() < 40);
        QTest::mouseClick(&view, Qt::LeftButton);
        QVERIFY(app.shows("Phase space: <b>near"));

        drag(view, {100, 100}, {200, 100});
        QTest::mouseRelease(&view, Qt::LeftButton, {}, {200, 100});
        QVERIFY(sceneIn(app.figure().experiment).view.azimuth < 0);
    }

    void whatTheUserDoesIsRecordedAndReplayed()
    {
        const Driver app;
        openScene(app, twoBoxes);
        auto& view = app.find<QWidget>("3D view");
        drag(view, view.rect().center(), view.rect().center() - QPoint(0, 170));
        QVERIFY(worldAt(app, 1).bodies[1].x.y() > 1.2);
        QTest::mouseRelease(&view, Qt::LeftButton);
        worldAt(app, 2);
        app.click("Drop");
        QCOMPARE(worldAt(app, 3).objectCount(), 3);

        // Acting in the past replaces what came after.
        worldAt(app, 1.5);
        app.click("Hitch");
        app.click("Kick");
        const World last = worldAt(app, 3);
        QCOMPARE(last.objectCount(), 2);

        app.click("Recording");
        const QString path = app.chooseFile("run.rec");
        const Recording recording = must(readRecordingFile(path));
        const Replay result = replay(recording, must(SceneRun::of(recording.experiment)));
        QVERIFY(result.steps == 180 && !result.firstDifference);
        QVERIFY(app.window->openFile(path));
        QCOMPARE(worldAt(app, 3).hash(), last.hash());
    }

    void theInspectorBuildsAndSavesAScene()
    {
        const Driver app;
        openScene(app, twoBoxes);
        app.click("Objects");
        app.click("Rope");
        app.enter("Pins", "[0, 19]");
        app.enter("Mass", "-1");
        VERIFY_CONTAINS(app.find<QLabel>("problem").text(), "at least");
        app.enter("Mass", "1/4");
        app.choose("Object", "far");
        app.click("Delete the object");
        QCOMPARE(shownScene(app).bodies.size(), 1);

        auto& view = app.find<QWidget>("3D view");
        view.grab();
        drag(view, view.rect().center(), view.rect().center() + QPoint(100, 0));
        QTest::mouseRelease(&view, Qt::LeftButton);
        QVERIFY(shownScene(app).bodies[0].position.x() > 0.5 &&
                shownScene(app).bodies[0].position.y() == 0.5);
        app.click("Undo");

        app.press(Qt::Key_S, Qt::ControlModifier);
        const Scene saved =
            sceneIn(must(readExperiment({must(readTomlFile(app.chooseFile("mine.toml")))}))).scene;
        QCOMPARE(saved.objectCount(), 2);
        QCOMPARE(saved.bodies[0].position.x(), 0);
        QCOMPARE(saved.ropes[0].mass, 0.25);
        QCOMPARE(saved.ropes[0].pins, (std::vector{0, 19}));
    }

    void theFormFollowsTheListOfObjects()
    {
        const Driver app;
        openScene(app, "[[box]]\nname = 'light'\nmass = 2\n[[box]]\nname = 'heavy'\nmass = 7\n"
                       "[[rope]]\nname = 'line'\nmass = 3");
        app.click("Objects");
        for (const auto& [name, mass] : {std::pair{"heavy", "7"}, {"line", "3"}, {"light", "2"}}) {
            app.choose("Object", name);
            QTRY_COMPARE(app.find<QLineEdit>("Name").text(), name);
            QCOMPARE(app.find<QLineEdit>("Mass").text(), mass);
        }
    }

    void aControlThatChangesTheFormKeepsTheFocus()
    {
        const Driver app;
        openScene(app, "[[cloth]]\npoints = [4, 4]");
        app.click("Objects");
        app.find<QComboBox>("Model").setFocus();
        QVERIFY(!app.shows("Stiffness"));
        app.press(Qt::Key_End);
        QTRY_VERIFY(app.shows("Stiffness"));
        QCOMPARE(QApplication::focusWidget(), &app.find<QComboBox>("Model"));
    }

    void anEditIsUndoneFromTheFieldThatMadeIt()
    {
        const Driver app;
        openScene(app, twoBoxes);
        const Scene before = shownScene(app);
        for (const auto& [tab, field] :
             {std::pair{"Objects", "Mass"}, {"Objects", "Name"}, {"Solver", "Gravity"}}) {
            app.click(tab);
            app.find<QLineEdit>(field).setFocus();
            app.enter(field, "5");
            QVERIFY(shownScene(app) != before);
            app.press(Qt::Key_Z, Qt::ControlModifier);
            QTRY_VERIFY2(shownScene(app) == before, field);
        }
    }

    void aFaultShowsBothWorldsItsCardAndItsEdit()
    {
        const Driver app;
        app.click("Scene");
        app.click("Faults");
        const Scene before = shownScene(app);
        app.click("no-write-back");
        QVERIFY(shownScene(app).bodies == before.bodies && shownScene(app).settings == before.settings);
        app.click("Its best scene");
        QTRY_VERIFY(app.shows("3D view: Correct") && app.shows("Symptom: Cloth passes through") &&
                    app.shows("The edit to the step"));
        QVERIFY(centreOf(worldAt(app, 2), 1).x.y() < 0);
        QVERIFY(centreOf(app.figure().otherWorlds.at(0), 1).x.y() > 0);
        app.click("reversed-write-back");
        QTRY_VERIFY(app.shows("conflict"));
        QVERIFY(!app.find<QAbstractButton>("reversed-write-back").isChecked());
        app.click("Checklist");
        QTRY_VERIFY(app.shows("1. No write-back"));
    }

    void aSceneLeftUnsavedIsAskedAboutOnClosing()
    {
        const Driver app;
        openScene(app, twoBoxes);
        app.click("Objects");
        app.click("Sphere");
        app.choose("Which scene", "Slope");
        QVERIFY(!app.window->close());
        QCOMPARE(shownScene(app).objectCount(), 3);
    }

    void aStageLeadsToItsTypes()
    {
        const Driver app;
        app.click("Scene");
        app.click("Solver");
        app.click("Read the engine’s step…");
        auto& links = app.find<QLabel>("Definitions");
        QCOMPARE(app.find<QListWidget>("Stages").verticalScrollBar()->value(), 0); // The first heading shows.
        VERIFY_CONTAINS(links.text(), "href='World'");
        emit links.linkActivated("World");
        const auto& file = app.find<QPlainTextEdit>("core/engine/world.h");
        VERIFY_CONTAINS(file.toPlainText().mid(file.textCursor().position(), 300), "struct World {");
    }

    void aBlownUpWorldPausesAndRewinds()
    {
        const Driver app;
        openScene(
            app,
            "faults = 'gravity-times-dt'\n[[cloth]]\npoints = [6, 6]\npins = [[0, 0]]\nmodel = 'springs'\nstiffness = 1e6");
        app.playback().play();
        QTRY_VERIFY(!app.playback().isPlaying());
        QVERIFY(app.playback().time() < 1);
        QVERIFY(!measure(app.figure().world.value_or(World{})).hasBlownUp());
        // The sheet is 2 m square. In slow motion it flies apart, and stops while it still fits the picture.
        const auto spread = [&] { return measure(app.figure().world.value_or(World{})).spread; };
        QTRY_VERIFY_WITH_TIMEOUT(spread() > 4, 20'000);
        QVERIFY(spread() < 30);
        QVERIFY2(must(runForFigure(experimentFor(app.figure(), -1))).isBurst,
                 "an export should show the same");
        QCOMPARE(measure(worldAt(app, 0)).kinetic, 0);
        VERIFY_NEAR(spread(), std::sqrt(8), 1e-9);
    }

    void aSceneThatGoesWrongSaysSoAndIsCured()
    {
        constexpr int patience = 120'000; // ms
        const Driver app;
        openScene(app,
                  "duration = 2\n[[box]]\n[[box]]\nname = '<b>anvil'\nposition = [0, 2.5, 0]\nmass = 1000");
        QTRY_VERIFY_WITH_TIMEOUT(app.shows("Apply the cure"), patience);
        QVERIFY(app.shows("This scene goes wrong") &&
                app.shows("Likely cause: “<b>anvil” is 1000 times as heavy"));
        app.click("moment");
        // It lands after sqrt(2 / 9.8) = 0.45 s.
        QVERIFY(app.playback().time() > 0.45 && app.playback().time() < 0.8 && !app.playback().isPlaying());
        app.click("Apply the cure");
        QTRY_VERIFY_WITH_TIMEOUT(app.shows("No problem is seen in this scene’s 2"), patience);
        QVERIFY(shownScene(app).substeps() > 4);
    }

    void aMysteryHidesItsFaultUntilItIsNamed()
    {
        const Driver app;
        app.click("Scene");
        app.click("Faults");
        app.find<QSpinBox>("Mystery number").setValue(7);
        app.click("Start a mystery");
        QTRY_COMPARE(statusOf(app, "free-fall"), "Click to run");
        QVERIFY(!app.find<QAbstractButton>("Faults").isEnabled() && !app.shows("diagnosis"));
        app.click("free-fall");
        QTRY_VERIFY(statusOf(app, "free-fall") != "Running");

        const Fault& hidden = mysteryFault(7);
        app.choose("The fault is", worded(allFaults()[&hidden == allFaults().data() ? 1 : 0].name));
        app.click("Name it");
        app.choose("The fault is", worded(hidden.name));
        app.click("Name it");
        QTRY_VERIFY(app.shows("Checks run: 1. Wrong guesses: 1.") && app.shows("The edit to the step"));
    }
};

const bool sceneScreenTestRegistered = registerSuite<SceneScreenTest>("scene_screen");

} // namespace dtlab

#include "scene_screen_test.moc"
