#pragma once

#include "core/engine/stage.h"

namespace dtlab {

Pipeline standardPipeline();

/// Advances the world by dt.
void step(World& world, const Pipeline& pipeline, double dt);

} // namespace dtlab
