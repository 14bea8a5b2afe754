#pragma once

#include "core/engine/stage.h"

namespace dtlab {

void takeFineSteps(World& world, const StepInput& input);

} // namespace dtlab
