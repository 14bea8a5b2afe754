#pragma once

#include "core/engine/stage.h"

namespace dtlab {

// Position Verlet, with XPBD to hold the particles together.

/// Makes x - xPrev the move of one sub-step of the present length.
void rescaleClothHistory(World& world, const StepInput& input);
/// Lets the air press on each triangle.
void blowWind(World& world, const StepInput& input);
/// Moves each particle as if it were free.
void predictCloth(World& world, const StepInput& input);
/// Pulls the particles back to the distances that their links and tethers want.
void projectCloth(World& world, const StepInput& input);
void deriveClothVelocities(World& world, const StepInput& input);
/// Makes x and xPrev tell of the velocity that contacts have corrected.
void writeBackClothHistory(World& world, const StepInput& input);

} // namespace dtlab
