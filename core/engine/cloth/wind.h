#pragma once

#include "core/engine/stage.h"

namespace dtlab {

/// Lets the air press on each triangle of cloth, and on each stretch of rope.
void blowWindOnCloth(World& world, const StepInput& input);

} // namespace dtlab
