#pragma once

#include <array>
#include <string>
#include <vector>

namespace dtlab {

struct BodyState {
    std::string name;
    std::array<double, 3> position{};
    std::array<double, 4> orientation{}; ///< w, x, y, z.
    std::array<double, 3> velocity{};
    std::array<double, 3> spin{}; ///< In rad/s, about the world's axes.
    bool asleep = false;
    double energy = 0; ///< Kinetic and potential, with its share of that in its springs.
};

/// Of a cloth, a rope or a soft body.
struct ParticleStates {
    std::string name;
    std::vector<std::array<double, 3>> positions;
    std::vector<std::array<double, 3>> velocities;
    double energy = 0;
};

/// Where everything in a scene is, in plain numbers that owe nothing to the engine's own layout.
struct SceneState {
    std::vector<BodyState> bodies;         ///< Boxes, spheres, then boxes that were dropped in.
    std::vector<ParticleStates> particles; ///< Cloths, ropes, then soft bodies.
};

} // namespace dtlab
