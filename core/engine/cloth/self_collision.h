#pragma once

#include "core/engine/stage.h"

namespace dtlab {

// Each particle is a ball, too wide to slip through a mesh of the cloth.

/// Lists the particles that may meet in this step. Searching costs more than all the
/// constraints together, so it is not done for each sub-step.
void findClothNeighbours(World& world, const StepInput& input);
/// Parts those that are too near, with friction.
void partClothNeighbours(World& world, const StepInput& input);

} // namespace dtlab
