#include "core/checks/check.h"

namespace dtlab {

/// Friction can hide a solver that shoves sideways. Without it, a stack must still come to rest.
Check stackSleeps(const Conditions& conditions)
{
    Scene scene{.settings = conditions.settings};
    scene.settings.friction = false;
    scene.settings.ground = true;
    // Not quite in line, or symmetry alone would balance them.
    for (const double offset : {0.0, 0.015, -0.01, 0.02, -0.005}) {
        BodySpec box;
        box.position = {offset, 0.5 + static_cast<double>(scene.bodies.size()), -offset / 2};
        scene.bodies.push_back(box);
    }

    const auto asleepInPlace = [](const World& start, const World& now) {
        // Each of five contacts may settle by the solver's slop of 2 mm.
        constexpr double furthest = 0.01;
        double count = 0;
        for (int i = 0; i < now.groundIndex(); ++i)
            count += now.bodies[i].asleep && (now.bodies[i].x - start.bodies[i].x).norm() <= furthest ? 1 : 0;
        return count;
    };
    return {
        .id = "stack-sleeps",
        .title = phrase("A stack falls asleep"),
        .quantity = phrase("boxes asleep where they stood"),
        .recipe = phrase("With friction off, five boxes stand on the ground for three seconds."),
        .advice = phrase(
            "Collisions and sleep must be on. If they are, the contact solver leaves the boxes moving: give it more sub-steps."),
        .scene = scene,
        .duration = 3,
        .probe = asleepInPlace,
        .reading = Check::Reading::Last,
        .expected = static_cast<double>(scene.bodies.size()),
        .tolerance = 0,
    };
}

} // namespace dtlab
