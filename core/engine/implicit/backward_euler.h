#pragma once

#include "core/engine/stage.h"

namespace dtlab {

void solveSoftBodies(World& world, const StepInput& input);

} // namespace dtlab
