#pragma once

#include "core/engine/stage.h"

namespace dtlab {

// Semi-implicit Euler, cut in two so that contacts can stand between its halves.

/// Gravity and springs, at the present positions.
void gatherForces(World& world, const StepInput& input);
/// v += dt F / m
void integrateVelocities(World& world, const StepInput& input);
/// Turns the spin of a body whose inertia differs between its axes.
void precess(World& world, const StepInput& input);
/// x += dt v, with the velocity that contacts have corrected.
void integratePositions(World& world, const StepInput& input);

/// The part of integratePositions that rotates. It spends the body's push.
void turn(Body& body, double dt);

} // namespace dtlab
