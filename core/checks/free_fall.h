#pragma once

#include "core/checks/props.h"

#include <algorithm>

namespace dtlab {

/// Whatever is released from rest must fall g t^2 / 2: 4.9 m in a second.
inline Check freeFallCheck(const Conditions& conditions)
{
    Scene scene = props::wakefulScene(conditions);
    const Repertoire has = conditions.outside.value_or(Repertoire{});
    if (has.body)
        scene.bodies = {props::body(conditions, {-1, 6, 0})};
    if (has.points)
        props::addCloth(scene, conditions, {1, 6, 0});
    scene.settings.collisions = false;

    const double time = props::roundedUpToStep(1, conditions.dt);
    const double expected = props::gravity * time * time / 2;
    // A first-order method falls further by g t h / 2, which is the fraction h / t.
    const double firstOrder = conditions.dt / scene.substeps() / time;
    const auto worseFall = [expected](const Observation& seen) {
        return props::worstOf(seen, expected, [&](int object) {
            return centreOf(seen.start, object).x.y() - centreOf(seen.now, object).x.y();
        });
    };
    Check check{
        .id = "free-fall",
        .group = Check::Group::Graduation,
        .title = phrase("Things fall 4.9 m in a second"),
        .quantity = phrase("the fall with the larger error"),
        .setUp = phrase("With collisions off, a box and a piece of cloth are released from rest."),
        .log = phrase("How far each has fallen after one second."),
        .reason = phrase(
            "The exact fall is g·t²/2. With sub-steps of h, semi-implicit Euler falls g·t·h/2 further, and the tolerance allows for that."),
        .cure = phrase(
            "If the cloth’s fall is wrong, look for a·Δt in place of a·Δt², and check the write-back. If the box’s is wrong, look for drag."),
        .scene = scene,
        .dt = {conditions.dt},
        .duration = 1,
        .probe = worseFall,
        .reduction = Check::Reduction::Last,
        .expected = expected,
        .tolerance = std::max(0.02, 1.2 * firstOrder) * expected,
        .unit = verbatim("m"),
    };
    if (conditions.outside) {
        for (BodySpec& body : check.scene.bodies)
            body.mass = 2; // At 1, a force and an acceleration are the same number.
        check.setUp = phrase(
            "With collisions off, a body of 2 kg and some loose points, or whichever of them the engine has, are released from rest.");
        check.cure = phrase(
            "Add g·Δt to a velocity, or g·Δt² to a Verlet position, once in each step, whatever the mass. If the fall is too short, look for drag.");
    }
    return check;
}

} // namespace dtlab
