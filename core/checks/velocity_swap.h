#pragma once

#include "core/checks/props.h"

namespace dtlab {

/// Momentum and energy together leave equal masses no other choice.
inline Check velocitySwapCheck(const Conditions& conditions)
{
    Scene scene = props::emptySpace(conditions);
    scene.bodies = {props::roundBody(conditions, {-1.513, 1, 0}), // They meet in mid-step.
                    props::roundBody(conditions, {0.5, 1, 0})};
    scene.bodies[0].velocity = {2, 0, 0};
    scene.bodies[0].restitution = 1;
    Check check{
        .id = "velocity-swap",
        .group = Check::Group::Reconciling,
        .title = phrase("Equal spheres swap velocities"),
        .quantity = phrase("separating speed"),
        .setUp = phrase(
            "With gravity off and restitution 1, a sphere at 2 m/s hits an equal one at rest, head on."),
        .log = phrase("Both velocities, after a second."),
        .reason = phrase("The first must stop, and the second leave at 2 m/s."),
        .cure = phrase(
            "Compute the bounce from the approach speed before the solve, with no bias or damping in it."),
        .scene = scene,
        .dt = {conditions.dt},
        .duration = 1,
        .probe =
            [](const Observation& seen) {
                return seen.now.bodies[1].velocity.v.x() - seen.now.bodies[0].velocity.v.x();
            },
        .reduction = Check::Reduction::Last,
        .expected = 2,
        .tolerance = 1e-6,
        .unit = verbatim("m/s"),
        .whySkipped = props::unmet(conditions, {props::Need::Collisions}),
    };
    if (conditions.outside) {
        // It may find them only once they overlap. By 4 mm, so that its push-out adds little.
        const double closedIn = props::roundedUpToStep(0.5, conditions.dt);
        constexpr double width = 1.6; // At 1, a normal that is never divided by its length would pass.
        for (BodySpec& body : check.scene.bodies) {
            body.radius = width / 2;
            body.size = Vec3::Constant(width);
            body.mass = 2;
            body.restitution = 1;
        }
        check.scene.bodies[0].position.x() = 0.5 - width - 2 * closedIn + 0.004;
        check.title = phrase("Equal bodies swap velocities");
        check.setUp =
            phrase("With gravity off and restitution 1, a body at 2 m/s hits an equal one at rest, head on.");
        check.cure = phrase(
            "The impulse is (1 + e) times the approach speed, over the sum of the inverse masses. Take that speed from before the solve, and apply the impulse to both bodies.");
        check.tolerance = 0.1;
    }
    return check;
}

} // namespace dtlab
