#pragma once

#include "core/engine/stage.h"

namespace dtlab {

void applyEvents(World& world, const StepInput& input);

} // namespace dtlab
