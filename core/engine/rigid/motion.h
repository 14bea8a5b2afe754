#pragma once

#include "core/engine/stage.h"

// Semi-implicit Euler, cut in two so that the contact solver can run between its halves.

namespace dtlab {

void accumulateForces(World& world, const StepInput& input);
void integrateVelocities(World& world, const StepInput& input);
void integratePositions(World& world, const StepInput& input);

Vec3 applyGyroscopicTorque(const Vec3& moments, Vec3& w, double dt);
void integrateOrientation(Quat& q, const Vec3& w, double dt);
void rotateFreely(Body& body, double dt);

} // namespace dtlab
