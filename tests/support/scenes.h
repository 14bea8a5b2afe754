#pragma once

#include "core/engine/pipeline.h"

// Scenes that both the tests and the benchmarks use. Sleep is off, because it could hide a fault.

namespace dtlab::scenes {

inline Scene wakeful()
{
    return {.settings = {.sleep = false}};
}

/// Cubes of 1 m, up to 2 cm out of line.
inline Scene column(int count)
{
    Scene scene = wakeful();
    for (int i = 0; i < count; ++i)
        scene.bodies.emplace_back().position = {0.02 * std::sin(2.4 * i), i + 0.5, 0.02 * std::cos(3.7 * i)};
    return scene;
}

/// Side by side, with room between them.
inline Scene pyramids(int base, int count = 1)
{
    Scene scene = wakeful();
    for (int pyramid = 0; pyramid < count; ++pyramid)
        for (int row = 0; row < base; ++row)
            for (int i = 0; i < base - row; ++i)
                scene.bodies.emplace_back().position = {i + (row - base) / 2.0, row + 0.5, 3.0 * pyramid};
    return scene;
}

/// Hinged links of 20 cm, which start in a straight line at an angle to hanging down, high above no ground.
inline Scene chain(int links, double degrees)
{
    constexpr double length = 0.2;
    const Vec3 along = Pose{.rotation = {0, 0, degrees}}.orientation() * Vec3(0, -length, 0);
    Scene scene = wakeful();
    scene.settings.ground = false;
    for (int i = 0; i < links; ++i) {
        BodySpec& link = scene.bodies.emplace_back();
        link.size = {length / 4, length, length / 4};
        link.position = (i + 0.5) * along;
        link.rotation.z() = degrees;
        scene.joints.push_back(
            {.a = i, .b = i > 0 ? std::optional(i - 1) : std::nullopt, .anchor = i * along});
    }
    return scene;
}

/// By two corners.
inline Scene hangingCloth(int points)
{
    Scene scene = wakeful();
    scene.settings.ground = false;
    ClothSpec& cloth = scene.cloths.emplace_back();
    cloth.points = {points, points};
    cloth.position.y() = 3;
    cloth.mass = 1;
    cloth.drag = 1;
    cloth.pins = {{0, 0}, {points - 1, 0}};
    return scene;
}

/// Takes steps of 1/60 s.
inline void advance(World& world, int steps)
{
    static const Pipeline pipeline = standardPipeline();
    for (int i = 0; i < steps; ++i)
        runFrame(world, pipeline, {1.0 / 60, 1.0 / 60});
}

} // namespace dtlab::scenes
