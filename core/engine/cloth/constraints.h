#pragma once

#include "core/engine/stage.h"

// Three ways to hold particles together: springs add their force to the prediction, and PBD and XPBD correct
// its result. A fourth, implicit springs, is left to solveSoftBodies.

namespace dtlab {

void applyClothSprings(World& world, const StepInput& input);
void projectClothConstraints(World& world, const StepInput& input);

} // namespace dtlab
