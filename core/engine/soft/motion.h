#pragma once

#include "core/engine/stage.h"

namespace dtlab {

/// Adds gravity, and with semi-implicit Euler the springs too. Backward Euler leaves those to
/// solveSoftBodies.
void accelerateSoftBodies(World& world, const StepInput& input);
/// x += dt v
void moveSoftBodies(World& world, const StepInput& input);

} // namespace dtlab
