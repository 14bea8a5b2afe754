#pragma once

#include "core/engine/stage.h"

namespace dtlab {

void findTautLinks(World& world, const StepInput& input);
void solveTautLinks(World& world, const StepInput& input);
void recordTautLinks(World& world, const StepInput& input);

} // namespace dtlab
