#include "tests/ui/driver.h"

#include <QFrame>

namespace dtlab {

class SceneScreenTest : public QObject {
    Q_OBJECT

private slots:
    void theChecklistFollowsTheSwitches()
    {
        const Driver app;
        app.click("Scene");
        const auto status = [&](const char* check) {
            return app.find<QFrame>(check).accessibleDescription();
        };
        for (const char* check : {"spring-energy", "stack-sleeps", "slope-holds"})
            QTRY_COMPARE(status(check), "Passes");
        app.click("Friction");
        QTRY_COMPARE(status("slope-holds"), "Fails");
        QCOMPARE(status("stack-sleeps"), "Passes");
        app.click("Friction");
        app.click("Collisions");
        QTRY_COMPARE(status("stack-sleeps"), "Fails");
        QCOMPARE(status("spring-energy"), "Passes");
    }

    void rewindingShowsTheSameWorld()
    {
        const Driver app;
        app.click("Scene");
        app.playback().pause();
        const auto sheetAt = [&](double time) {
            app.playback().seek(time);
            const bool arrived = QTest::qWaitFor([&] { return std::abs(app.figure().time - time) < 1e-9; });
            return arrived ? app.figure().world.value_or(World{}).particles.at(100).x.y() : std::nan("");
        };
        const double early = sheetAt(0.25);
        QVERIFY(sheetAt(1) < early - 0.5);
        QVERIFY(sheetAt(0.25) == early);
    }

    void aClickPicksAndADragOrbits()
    {
        const Driver app;
        QVERIFY(app.window->openExperiment(must(readExperiment(
            "[[box]]\nname = 'far'\nposition = [3, 0.5, 0]\n[[box]]\nname = '<b>near'\ncolour = '#ff0000'\n"
            "[view]\ntarget = [0, 0.5, 0]\ndistance = 8",
            "test"))));
        auto& view = app.find<QWidget>("3D view");
        const QColor middle = view.grab().toImage().pixelColor(view.rect().center());
        QVERIFY(middle.red() > 150 && middle.green() < 40);
        QTest::mouseClick(&view, Qt::LeftButton);
        QVERIFY(app.shows("Phase space: <b>near"));

        QTest::mousePress(&view, Qt::LeftButton, {}, {100, 100});
        QTest::mouseMove(&view, {200, 100});
        QTest::mouseRelease(&view, Qt::LeftButton, {}, {200, 100});
        QVERIFY(app.figure().experiment.view.azimuth < 0);
    }
};

const bool sceneScreenTestRegistered = registerSuite<SceneScreenTest>("scene_screen");

} // namespace dtlab

#include "scene_screen_test.moc"
