#pragma once

#include "core/checks/props.h"

namespace dtlab {

/// Friction can hide a solver that shoves sideways. Without it, a stack must still come to rest.
inline Check stackSleepsCheck(const Conditions& conditions)
{
    Scene scene = props::emptyScene(conditions);
    scene.settings.friction = false;
    scene.bodies = props::stack(5);

    const auto asleepInPlace = [](const Observation& seen) {
        // Each of five contacts may settle by the solver's slop of 2 mm.
        constexpr double furthest = 0.01;
        double count = 0;
        for (int i = 0; i < seen.now.sceneBodies; ++i) {
            const Body& body = seen.now.bodies[i];
            count += body.asleep && (body.x - seen.start.bodies[i].x).norm() <= furthest ? 1 : 0;
        }
        return count;
    };
    return {
        .id = "stack-sleeps",
        .group = Check::Group::Debug,
        .title = phrase("A stack falls asleep"),
        .quantity = phrase("boxes asleep where they stood"),
        .setUp = phrase(
            "With friction off, five boxes stand on the ground for three seconds, up to 2 cm out of line."),
        .log = phrase("Which boxes sleep, and how far each has moved."),
        .reason = phrase("Every force on them is vertical, and they are in balance."),
        .cure = phrase(
            "Collisions and sleep must be on. Then look for what keeps pushing: try more sub-steps, and the jitter checks."),
        .scene = scene,
        .dt = {conditions.dt},
        .duration = 3,
        .probe = asleepInPlace,
        .reduction = Check::Reduction::Last,
        .expected = 5,
    };
}

} // namespace dtlab
