#pragma once

#include "core/engine/stage.h"

namespace dtlab {

void warmStart(World& world, const StepInput& input);
void solveManifolds(World& world, const StepInput& input);
void measureSupport(World& world, const StepInput& input);
void applyRestitution(World& world, const StepInput& input);
void solvePenetration(World& world, const StepInput& input);

void applyRestitutionAbove(double threshold, double forceTime, World& world);

} // namespace dtlab
