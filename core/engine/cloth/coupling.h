#pragma once

#include "core/engine/stage.h"

namespace dtlab {

// Cloth and bodies keep their own integrators. They meet in velocities: one impulse, equal and
// opposite, at one point.

void weighClothContacts(World& world, const StepInput& input);
/// One pass of sequential impulses over the contacts between cloth and bodies.
void relaxClothContacts(World& world);
/// Moves cloth out of whatever it overlaps, without giving it speed.
void pushClothOut(World& world, const StepInput& input);

} // namespace dtlab
