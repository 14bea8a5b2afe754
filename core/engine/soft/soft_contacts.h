#pragma once

#include "core/engine/world.h"

namespace dtlab {

// Inside a soft body's solve, a contact that presses is a damper, a hundred times stiffer than the
// particles that it holds. That serves alike for a particle on the ground, an edge on a stair and a
// ball that gives way. solveContacts then removes the hundredth that is left.

/// Adds the contacts to the system, each with a guess at whether it presses and sticks.
void openSoftContacts(World& world, double dt);
/// Corrects the guesses by the solution. Returns whether any was wrong.
bool reviseSoftContacts(World& world);
/// Gives the bodies the opposite of what the soft bodies got.
void applySoftContacts(World& world);

} // namespace dtlab
