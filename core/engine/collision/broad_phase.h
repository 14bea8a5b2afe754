#pragma once

#include "core/engine/stage.h"

namespace dtlab {

/// m. Contacts are made this far ahead, plus whatever the bodies can travel in the sub-step. The margin
/// keeps a resting contact, and its accumulated impulse, alive through small hops.
inline constexpr double contactMargin = 0.02;

/// An upper bound on how far any point of the body travels in dt: (|v| + |w| r) dt.
inline double maxTravel(const Body& body, double dt)
{
    return (body.velocity.v.norm() + body.velocity.w.norm() * body.halfSize.norm()) * dt;
}

void findPairs(World& world, const StepInput& input);
void createManifolds(World& world, const StepInput& input);
void setSpeculativeDistances(World& world, const StepInput& input);

} // namespace dtlab
