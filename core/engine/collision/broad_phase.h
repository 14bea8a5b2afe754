#pragma once

#include "core/engine/stage.h"

namespace dtlab {

/// Contacts are opened this far ahead, plus whatever the bodies can travel in the sub-step.
/// Such a speculative contact lets the gap close, and no more.
inline constexpr double contactMargin = 0.02;

/// How far any point of the body can travel in dt.
inline double travel(const Body& body, double dt)
{
    return (body.velocity.v.norm() + body.velocity.w.norm() * body.halfSize.norm()) * dt;
}

/// Lists the pairs of bodies whose bounds overlap. The bounds are in world space: what no camera sees still
/// collides.
void findPairs(World& world, const StepInput& input);
/// Gives each pair that can move an empty manifold, and sets the last sub-step's aside.
void openManifolds(World& world, const StepInput& input);
/// Decides how far apart the points of each manifold may be.
void lookAhead(World& world, const StepInput& input);

} // namespace dtlab
