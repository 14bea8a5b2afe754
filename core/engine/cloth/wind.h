#pragma once

#include "core/engine/stage.h"

namespace dtlab {

void applyWind(World& world, const StepInput& input);

} // namespace dtlab
