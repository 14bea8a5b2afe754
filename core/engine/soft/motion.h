#pragma once

#include "core/engine/stage.h"

namespace dtlab {

void integrateSoftVelocities(World& world, const StepInput& input);
void integrateSoftPositions(World& world, const StepInput& input);

} // namespace dtlab
