#pragma once

#include "core/engine/stage.h"

namespace dtlab {

// Position Verlet, cut up so that constraints and contacts can stand between its parts.

/// Before the first sub-step, makes up an xPrev from the velocity that the scene gives.
void startClothHistory(World& world, const StepInput& input);
/// Makes x - xPrev the move of one sub-step of the present length.
void rescaleClothHistory(World& world, const StepInput& input);
/// Moves each particle as if it were free.
void predictCloth(World& world, const StepInput& input);
void deriveClothVelocities(World& world, const StepInput& input);
/// Makes x and xPrev tell of the velocity that contacts have corrected.
void writeBackClothHistory(World& world, const StepInput& input);

} // namespace dtlab
