#pragma once

#include "core/checks/check.h"
#include "core/engine/measurements.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>

// What the checks build their worlds from.

namespace dtlab::props {

inline constexpr double gravity = 9.8;

/// The user's solver, on the Earth, with ground underfoot and room for every contact.
inline Scene emptyScene(const Conditions& conditions)
{
    Scene scene{.settings = conditions.settings};
    scene.settings.substeps = scene.substeps();
    scene.settings.gravity = gravity;
    scene.settings.ground = true;
    scene.settings.groundFriction = Settings().groundFriction;
    scene.settings.coupling = Coupling::TwoWay;
    scene.settings.mostPairs.reset();
    if (conditions.outside) { // It is given whole steps, and no friction unless a check is about that.
        scene.settings.substeps = 1;
        scene.settings.friction = false;
    }
    return scene;
}

/// Sleep stops the clock for whatever is nearly still, and so hides most faults.
inline Scene wakefulScene(const Conditions& conditions)
{
    Scene scene = emptyScene(conditions);
    scene.settings.sleep = false;
    return scene;
}

inline Scene emptySpace(const Conditions& conditions)
{
    Scene scene = wakefulScene(conditions);
    scene.settings.gravity = 0;
    scene.settings.ground = false;
    return scene;
}

/// What a check relies on, which a setting can take away.
enum class Need { Collisions, Friction, Sleep, PushOut };

/// The reason to skip a check with these needs; empty if they are met.
inline Message unmet(const Conditions& conditions, std::initializer_list<Need> needs)
{
    const Settings& settings = conditions.settings;
    for (const Need need : needs) {
        if (need == Need::Collisions && !settings.collisions)
            return phrase("Collisions are off.");
        if (need == Need::Friction && !settings.friction)
            return phrase("Friction is off.");
        if (need == Need::Sleep && (!settings.sleep || settings.sleepSpeed == 0))
            return phrase("Sleep is off.");
        if (need == Need::PushOut && settings.bias == 0)
            return phrase("With a bias of 0, no penetration is removed.");
    }
    return {};
}

/// A cube of 1 m and 1 kg.
inline BodySpec box(const Vec3& position = {0, 0.5, 0})
{
    BodySpec spec;
    spec.label = phrase("box");
    spec.position = position;
    return spec;
}

inline BodySpec ball(const Vec3& position)
{
    BodySpec spec = box(position);
    spec.label = phrase("ball");
    spec.shape = Shape::Sphere;
    return spec;
}

/// For a check in which the shape does not matter: a box, unless the engine is likelier to have spheres.
inline BodySpec body(const Conditions& conditions, const Vec3& position = {0, 0.5, 0})
{
    return conditions.outside && conditions.outside->body != Shape::Box ? ball(position) : box(position);
}

/// For a check that is simplest with spheres, unless the engine has only boxes.
inline BodySpec roundBody(const Conditions& conditions, const Vec3& position)
{
    return conditions.outside ? body(conditions, position) : ball(position);
}

/// Within the slop, where most engines leave a resting body. So all of them see the contact from the start.
inline constexpr double restingDepth = 0.001;

/// Switches friction on for an outside engine that has it.
inline void allowFriction(Scene& scene, const Conditions& conditions)
{
    scene.settings.friction =
        conditions.settings.friction && conditions.outside.value_or(Repertoire{}).friction;
}

/// The end of the first step that reaches this time.
inline double roundedUpToStep(double time, double dt)
{
    constexpr double roundOff = 1e-9; // Of a step.
    return std::ceil(time / dt - roundOff) * dt;
}

/// How deep the first body is in the ground, in mm. It must be 1 m tall.
inline double depthInGround(const Observation& seen)
{
    return 1000 * std::max(0.0, 0.5 - seen.now.bodies[0].x.y());
}

/// The greatest speed at which any object has moved in the last step, in mm/s.
inline double fastestMotion(const Observation& seen)
{
    double fastest = 0;
    for (int object = 0; object < seen.now.objectCount(); ++object)
        fastest = std::max(fastest, seen.motionOf(object).norm());
    return 1000 * fastest;
}

/// Of `valueOf(object)` for all objects, the one that is furthest from `expected`.
inline double worstOf(const Observation& seen, double expected, const auto& valueOf)
{
    double worst = expected;
    for (int object = 0; object < seen.now.objectCount(); ++object)
        if (const double value = valueOf(object); std::abs(value - expected) >= std::abs(worst - expected))
            worst = value;
    return worst;
}

/// A square metre of cloth.
inline ClothSpec swatch(const Vec3& position, int points = 4)
{
    ClothSpec spec;
    spec.label = phrase("cloth");
    spec.position = position;
    spec.size = {1, 1};
    spec.points = {points, points};
    return spec;
}

/// Adds a swatch or, for an outside engine, which may have no links, one row of its points.
inline ThreadSpec& addCloth(Scene& scene, const Conditions& conditions, const Vec3& position, int points = 4)
{
    if (!conditions.outside)
        return scene.cloths.emplace_back(swatch(position, points));
    RopeSpec& row = scene.ropes.emplace_back();
    row.label = phrase("loose points");
    row.from.point = position - Vec3(0.5, 0, 0);
    row.to.point = position + Vec3(0.5, 0, 0);
    row.points = points;
    row.mass = ClothSpec().mass;
    row.hasLinks = false;
    return row;
}

/// Not quite in line, or symmetry alone would balance them. Each is turned by `degrees` more than the last.
inline std::vector<BodySpec> stack(const Conditions& conditions, int count, double degrees = 0)
{
    constexpr std::array offsets{0.0, 0.015, -0.01, 0.02, -0.005};
    std::vector<BodySpec> boxes;
    for (int i = 0; i < count; ++i) {
        const double offset = offsets[i % offsets.size()];
        boxes.push_back(box({offset, 0.5 + i, conditions.outside ? 0 : -offset / 2}));
        boxes.back().rotation.y() = degrees * i;
    }
    return boxes;
}

/// The camera turns its back on the origin.
inline Event lookAway(double time)
{
    return {time, action::Look{{0, 2, 8}, {0, 2, 20}}};
}

} // namespace dtlab::props
