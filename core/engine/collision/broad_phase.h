#pragma once

#include "core/engine/stage.h"

namespace dtlab {

/// m. Contacts are made this far ahead, plus whatever the bodies can travel in the sub-step. The margin
/// keeps a resting contact, and its accumulated impulse, alive through small hops.
inline constexpr double contactMargin = 0.02;

/// How far a turn of one radian can advance the body's surface. A sphere turns within its own outline.
inline double turningRadius(const Body& body)
{
    switch (body.shape) {
    case Shape::Box: return body.halfSize.norm();
    case Shape::Sphere:
    case Shape::Ground: break;
    }
    return 0;
}

/// An upper bound on how far the body's surface advances in dt: (|v| + |w| r) dt.
inline double maxTravel(const Body& body, double dt)
{
    return (body.velocity.v.norm() + body.velocity.w.norm() * turningRadius(body)) * dt;
}

void updateBounds(Body& body, double dt);

void findPairs(World& world, const StepInput& input);
void dropJoinedPairs(World& world, const StepInput& input);
void createManifolds(World& world, const StepInput& input);
void setSpeculativeDistances(World& world, const StepInput& input);

} // namespace dtlab
