#pragma once

#include "core/engine/stage.h"

// Each particle is treated as a ball that is too wide to slip through a mesh of the cloth.

namespace dtlab {

void findClothNeighbours(World& world, const StepInput& input);
void solveClothSelfCollisions(World& world, const StepInput& input);

} // namespace dtlab
