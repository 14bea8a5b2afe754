#pragma once

#include "tests/ui/driver.h"

namespace dtlab {

inline void openScene(const Driver& app, const char* toml)
{
    if (!app.window->openExperiment(must(readExperiment(toml, "test"))))
        qFatal("The scene did not open.");
    app.playback().pause();
    app.find<QWidget>("3D view").grab();
}

inline World worldAt(const Driver& app, double time)
{
    app.playback().pause();
    app.playback().seek(time);
    constexpr int patience = 120'000; // ms. Under a sanitizer, cloth is slow.
    if (!QTest::qWaitFor([&] { return std::abs(app.figure().time - time) < 1e-9; }, patience))
        qFatal("The world never got to t = %g.", time);
    return app.figure().world.value_or(World{});
}

inline Scene shownScene(const Driver& app)
{
    return sceneIn(app.figure().experiment).scene;
}

} // namespace dtlab
