#pragma once

#include "core/engine/stage.h"

namespace dtlab {

void takeHold(World& world, int object, const Vec3& point);
/// Where the point that the hand holds is now. The hand must not be empty.
Vec3 heldPoint(const World& world);
/// The hand only pulls, with a limited force. Moving the object outright would drive it through walls.
void pullByHand(World& world, const StepInput& input);

} // namespace dtlab
