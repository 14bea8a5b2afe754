#pragma once

#include "core/engine/stage.h"

namespace dtlab {

/// Spends the frame's time in steps that all have the same length.
void takeFixedSteps(World& world, const StepInput& input);
void takeSubsteps(World& world, const StepInput& input);
void solveContacts(World& world, const StepInput& input);

/// One step of length input.dt.
void takeStep(World& world, const StepInput& input);

} // namespace dtlab
