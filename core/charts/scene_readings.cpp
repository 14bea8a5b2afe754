#include "core/charts/scene_readings.h"

#include <algorithm>

namespace dtlab {

const std::vector<Reading>& sceneReadings()
{
    using enum ChartKind;
    using M = const Measurements&;
    constexpr bool needsStep = true;
    static const std::vector<Reading> readings{
        {Energy, phrase("change"), "J", [](M m) { return m.energy(); }, 1e-3},
        {Kinetic, phrase("energy"), "J", [](M m) { return m.kinetic; }, 1e-6},
        {Potential, phrase("energy"), "J", [](M m) { return m.potential; }, 1e-3},
        {Penetration, phrase("depth"), "mm", [](M m) { return 1000 * m.penetration; }, 0.1},
        {Stretch, phrase("stretch"), "%", [](M m) { return 100 * m.stretch; }, 0.1},
        {Contacts, phrase("number"), "", [](M m) { return 1.0 * m.contacts; }, 4},
        {Awake, phrase("number"), "", [](M m) { return 1.0 * m.awake; }, 4},
        {Support, phrase("impulse"), "N·s", [](M m) { return m.support; }, 1e-3, needsStep},
        {Turnover, phrase("new points"), "%", [](M m) { return 100 * m.turnover; }, 1, needsStep},
        {StepLength, phrase("step"), "ms", [](M m) { return 1000 * m.step; }, 0.1, needsStep},
        {Room, phrase("pairs"), "", [](M m) { return 1.0 * m.room; }, 4, needsStep},
    };
    return readings;
}

const Reading* readingFor(ChartKind kind)
{
    const auto found = std::ranges::find(sceneReadings(), kind, &Reading::kind);
    return found == sceneReadings().end() ? nullptr : &*found;
}

} // namespace dtlab
