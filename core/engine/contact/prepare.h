#pragma once

#include "core/engine/stage.h"

#include <cmath>

namespace dtlab {

/// This much overlap is left alone, so that a resting contact never breaks.
inline constexpr double contactSlop = 0.002;

/// Two surfaces grip with the geometric mean of their frictions.
inline double frictionBetween(const World& world, double a, double b)
{
    return world.settings.friction ? std::sqrt(a * b) : 0;
}

/// How fast the bodies part at each point of the manifold, moving by these twists.
inline Vec4 partingSpeeds(const Manifold& manifold, const Twist& a, const Twist& b)
{
    return Vec4::Constant(manifold.normal.dot(b.v - a.v)) + manifold.leverB.transpose() * b.w -
           manifold.leverA.transpose() * a.w;
}

/// The work of addBias, for one manifold.
void aimManifold(Manifold& manifold, PushOut pushOut, double bias, double dt);

/// Works out how the bodies respond to an impulse at each manifold.
void weighManifolds(World& world, const StepInput& input);
/// Decides how fast each contact may close, or must open.
void addBias(World& world, const StepInput& input);

} // namespace dtlab
