#pragma once

#include "core/checks/props.h"

#include <cmath>

namespace dtlab {

/// It arrives at 6.3 m/s, or 10 cm a step at 60 Hz.
inline Check penetrationCheck(const Conditions& conditions)
{
    Scene scene = props::wakefulScene(conditions);
    scene.settings.substeps = 1;
    scene.bodies = {props::body(conditions, {0, 2.5, 0})};
    Check check{
        .id = "penetration",
        .group = Check::Group::Mixing,
        .title = phrase("A falling box stops at the ground"),
        .quantity = phrase("deepest penetration"),
        .setUp = phrase("With sleep off and one sub-step, a box falls 2 m onto the ground."),
        .log = phrase("The lowest height of its underside."),
        .reason =
            phrase("A speculative contact lets the box close the gap to the ground, but go no further."),
        .cure = phrase(
            "Solve contacts before positions move, and create speculative contacts before the bodies touch."),
        .scene = scene,
        .dt = {conditions.dt},
        .duration = 2,
        .probe = props::depthInGround,
        .tolerance = 3, // The slop is 2 mm.
        .unit = verbatim("mm"),
        .whySkipped = props::unmet(conditions, {props::Need::Collisions}),
    };
    if (conditions.outside) {
        check.title = phrase("A falling body stops at the ground");
        check.setUp = phrase("With sleep off, a body falls 2 m onto the ground.");
        check.reason = phrase(
            "An engine that finds contacts only once they overlap lets it in by up to one step’s travel. It must go no deeper than that, and the slop.");
        check.cure = phrase("In the first step in which they overlap, cancel all of the approach speed.");
        check.tolerance = 1000 * std::sqrt(2 * props::gravity * 2) * conditions.dt + 20;
    }
    return check;
}

} // namespace dtlab
