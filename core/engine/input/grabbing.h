#pragma once

#include "core/engine/stage.h"

namespace dtlab {

void solveGrabConstraint(World& world, const StepInput& input);
void solveParticleGrab(World& world, const StepInput& input);

void grabObject(World& world, int object, const Vec3& point);
Vec3 heldPoint(const World& world);

} // namespace dtlab
