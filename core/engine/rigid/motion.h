#pragma once

#include "core/engine/stage.h"

// Semi-implicit Euler, cut in two so that the contact solver can run between its halves.

namespace dtlab {

void accumulateForces(World& world, const StepInput& input);
void integrateVelocities(World& world, const StepInput& input);
void applyGyroscopicTorque(World& world, const StepInput& input);
void integratePositions(World& world, const StepInput& input);

void integrateOrientation(Body& body, double dt);

} // namespace dtlab
