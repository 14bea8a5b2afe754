#pragma once

#include "core/engine/stage.h"

namespace dtlab {

// Three ways to hold particles together: springs add their force to the prediction, and PBD
// and XPBD correct its result.

void pullClothSprings(World& world, const StepInput& input);
/// Pulls the particles back to the distances that their links and tethers want.
void projectCloth(World& world, const StepInput& input);

} // namespace dtlab
