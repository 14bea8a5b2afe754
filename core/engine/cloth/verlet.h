#pragma once

#include "core/engine/stage.h"

// Position Verlet, cut up so that constraints and contacts can run between its parts.

namespace dtlab {

void startClothHistory(World& world, const StepInput& input);
void rescaleClothHistory(World& world, const StepInput& input);
void predictCloth(World& world, const StepInput& input);
void deriveClothVelocities(World& world, const StepInput& input);
void writeBackClothHistory(World& world, const StepInput& input);

} // namespace dtlab
