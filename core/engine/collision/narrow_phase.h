#pragma once

#include "core/engine/collision/separating_axis.h"
#include "core/engine/stage.h"

namespace dtlab {

/// The work of chooseAxes, for one manifold.
void chooseAxis(const World& world, Leads leads, Manifold& manifold);

/// Gives each manifold its normal.
void chooseAxes(World& world, const StepInput& input);
/// Gives each manifold its points, and drops those that have none.
void clipFaces(World& world, const StepInput& input);
/// Names each point by the edges that make it.
void namePoints(World& world, const StepInput& input);
/// Hands each point the impulse that it carried in the last sub-step.
void recallImpulses(World& world, const StepInput& input);

} // namespace dtlab
