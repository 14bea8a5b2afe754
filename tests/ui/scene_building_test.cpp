#include "tests/ui/scene_driver.h"
#include "ui/scene/render/camera.h"

#include <QLabel>

namespace dtlab {

class BuildingScreenTest : public QObject {
    Q_OBJECT

private slots:
    void aMachineIsBuiltFromNothing()
    {
        const Driver app;
        openScene(app, "scene = 'stack'");
        auto& scenes = app.find<QComboBox>("Which scene");
        QTest::keyClick(&scenes, Qt::Key_End);
        QCOMPARE(shownScene(app).objectCount(), 0);
        app.enter("Scene’s title", "<b>Mill");
        app.click("Box");
        app.enter("Position 2", "3");
        app.click("Joint");
        app.enter("Motor torque", "50");
        app.enter("Motor speed", "2");
        app.click("Spring");
        app.enter("Damping", "0.5");
        QCOMPARE(app.figure().experiment.title.text(), "<b>Mill");
        QCOMPARE(shownScene(app).springs.at(0).damping, 0.5);

        app.enter("Axis 3", "0"); // Refused, so it still turns about z.
        VERIFY_CONTAINS(app.find<QLabel>("problem").text(), "cannot be zero");
        app.click("Delete the spring");
        VERIFY_NEAR(worldAt(app, 0.1).bodies[0].velocity.w.z(), 2, 1e-6);

        app.choose("Kind", "Distance joint");
        VERIFY_NEAR(worldAt(app, 0).joints.at(0).length, 1, 1e-3);
    }

    void aClickPinsAPointOfCloth()
    {
        const Driver app;
        openScene(app,
                  "[[cloth]]\npoints = [5, 4]\n[view]\ntarget = [0, 2, 0]\ndistance = 7\nelevation = 50");
        app.click("Objects");
        auto& view = app.find<QWidget>("3D view");
        const auto clickPoint = [&](const Vec3& point) {
            view.grab();
            const Camera camera(sceneIn(app.figure().experiment).view, view.size());
            QTest::mouseClick(&view, Qt::LeftButton, {},
                              camera.project(camera.toCamera(point.cast<float>())).toPoint() + QPoint(3, -2));
        };
        using Pins = std::vector<std::array<int, 2>>;
        clickPoint({1, 2, -1});
        clickPoint({-0.5, 2, 1});
        QCOMPARE(shownScene(app).cloths[0].pins, (Pins{{4, 0}, {1, 3}}));
        clickPoint({1, 2, -1});
        QCOMPARE(shownScene(app).cloths[0].pins, (Pins{{1, 3}}));
    }

    void runsAtDifferentStepsKeepTimeAndShareTheUsersInput()
    {
        const Driver app;
        openScene(app, "set.sleep = false\n[[box]]\nposition = [0, 50, 0]");
        app.click("Solver");
        app.click("Add a run side by side");
        app.enter("Step Δt", "0.005");
        QCOMPARE(app.all<QWidget>("3D view").size(), 2);
        worldAt(app, 1);
        app.click("Kick");
        for (const double time : {2.0, 0.5, 1.5}) {
            const World first = worldAt(app, time);
            const World second = app.figure().otherWorlds.at(0);
            QCOMPARE(second.steps, std::lround(200 * time));
            VERIFY_NEAR(second.bodies[0].velocity.v.y(), first.bodies[0].velocity.v.y(), 1e-9);
            QCOMPARE(first.bodies[0].velocity.v.y() > -9.8 * time + 0.1, time > 1);
        }

        QCOMPARE(app.figure().charts.at(1).series.size(), 2);
        app.click("Delete the run");
        QCOMPARE(app.all<QWidget>("3D view").size(), 1);
    }

    void anObjectIsChangedInTheChosenRunAlone()
    {
        const Driver app;
        openScene(app, "[[soft]]\nmodel = 'fem'\npoints = [2, 2, 2]");
        app.click("Solver");
        app.click("Add a run side by side");
        app.click("Objects");
        app.choose("Model", "XPBD");
        QVERIFY(worldAt(app, 0).softBodies.at(0).model == SoftModel::Fem);
        QVERIFY(app.figure().otherWorlds.at(0).softBodies.at(0).model == SoftModel::Xpbd);
        QCOMPARE(app.figure().charts.at(1).series.at(0).label.text(), "model = fem");
    }

    void objectsKeepTheirColoursAsOthersComeAndGo()
    {
        const Driver app;
        openScene(app, "[[sphere]]\n[[rope]]");
        const auto colours = [&](int first) {
            return std::pair(colourOf(shownScene(app), first), colourOf(shownScene(app), first + 1));
        };
        const auto before = colours(0);
        app.click("Objects");
        app.click("Box");
        QVERIFY(colours(1) == before);
        QVERIFY(colours(0).first != before.first && colours(0).first != before.second);
        app.click("Delete the object");
        QVERIFY(colours(0) == before);
    }

    void aRunThatBlowsUpDoesNotStopTheOthers()
    {
        const Driver app;
        openScene(app, "[[rope]]\nname = 'r'\npins = [0]\nmodel = 'implicit'\nstiffness = 1e6\n"
                       "[[run]]\nchange.r.model = 'springs'\n[[run]]");
        for (const double time : {2.0, 1.0}) {
            const World wreck = worldAt(app, time);
            QVERIFY(wreck.time < 0.5 && wreck.particles.back().x.norm() < 10);
            VERIFY_NEAR(app.figure().otherWorlds.at(0).time, time, 1e-9);
        }
    }
};

const bool buildingScreenTestRegistered = registerSuite<BuildingScreenTest>("scene_building");

} // namespace dtlab

#include "scene_building_test.moc"
