#pragma once

#include "core/engine/collision/separating_axis.h"
#include "core/engine/stage.h"

namespace dtlab {

void findSeparatingAxes(World& world, const StepInput& input);
void findContactPoints(World& world, const StepInput& input);
void assignFeatureIds(World& world, const StepInput& input);
void carryOverImpulses(World& world, const StepInput& input);

void findSeparatingAxis(const World& world, AxisTolerances tolerances, Manifold& manifold);

} // namespace dtlab
