#pragma once

#include "core/engine/stage.h"

// The stages that run the pipeline's inner lists.

namespace dtlab {

void takeFixedSteps(World& world, const StepInput& input);
void takeSubsteps(World& world, const StepInput& input);
void detectCollisions(World& world, const StepInput& input);
void solveVelocityConstraints(World& world, const StepInput& input);

void takeStep(World& world, const StepInput& input);

} // namespace dtlab
