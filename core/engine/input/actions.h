#pragma once

#include "core/engine/stage.h"

namespace dtlab {

/// Carries out the frame's events.
void applyEvents(World& world, const StepInput& input);

} // namespace dtlab
