#pragma once

#include "core/engine/stage.h"

namespace dtlab {

void warmStart(World& world, const StepInput& input);
void solveManifolds(World& world, const StepInput& input);
void measureSupport(World& world, const StepInput& input);
void measureParticleSupport(World& world, const StepInput& input);
void solvePenetration(World& world, const StepInput& input);

double supportFrom(const World& world, const Manifold& manifold);

} // namespace dtlab
