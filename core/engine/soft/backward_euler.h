#pragma once

#include "core/engine/stage.h"

namespace dtlab {

/// Gives each soft body the velocities of one backward Euler step, contacts and all.
void solveSoftBodies(World& world, const StepInput& input);

} // namespace dtlab
