#pragma once

#include "core/engine/stage.h"

namespace dtlab {

void prepareElements(World& world, const StepInput& input);
void solveElements(World& world, const StepInput& input);

} // namespace dtlab
