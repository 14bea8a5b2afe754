#pragma once

#include "core/engine/stage.h"

// How a rope holds a body.

namespace dtlab {

void addKnots(const RopeSpec& spec, const Cloth& rope, World& world);

void straightenTautRopes(World& world, const StepInput& input);
void tieKnots(World& world, const StepInput& input);

} // namespace dtlab
