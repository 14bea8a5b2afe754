#pragma once

#include "core/checks/props.h"

namespace dtlab {

/// Whatever lets gravity move a resting body sinks it by about g h^2 a step, until the push-out balances
/// that.
inline Check restingDepthCheck(const Conditions& conditions)
{
    Scene scene = props::wakefulScene(conditions);
    scene.settings.substeps = 1;
    scene.bodies = {props::box()};
    Check check{
        .id = "resting-depth",
        .group = Check::Group::Mixing,
        .title = phrase("A resting box does not sink"),
        .quantity = phrase("depth at rest"),
        .setUp = phrase("With sleep off and one sub-step of 1/60 s, a box stands on the ground."),
        .log = phrase("The height of its underside, after two seconds."),
        .reason = phrase(
            "The contact cancels its velocity before each update of the position, so it should not move."),
        .cure =
            phrase("Move bodies only by the velocity that contacts have corrected, with no force after it."),
        .scene = scene,
        .dt = {1.0 / 60},
        .duration = 2,
        .probe = props::depthInGround,
        .reduction = Check::Reduction::Last,
        .tolerance = 3, // The slop is 2 mm.
        .unit = verbatim("mm"),
        .whySkipped = props::unmet(conditions, {props::Need::Collisions}),
    };
    if (conditions.outside) {
        check.scene.bodies = {props::body(conditions, {0, 0.5 - props::restingDepth, 0})};
        check.title = phrase("A resting body does not sink");
        check.setUp = phrase("With sleep off and steps of 1/60 s, a body stands on the ground, 1 mm deep.");
        check.tolerance = 5; // Whatever its slop, it need sink only in the first step, by g dt^2 = 2.7 mm.
    }
    return check;
}

} // namespace dtlab
