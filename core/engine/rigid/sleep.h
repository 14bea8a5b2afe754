#pragma once

#include "core/engine/stage.h"

namespace dtlab {

// Bodies that touch form an island. It sleeps and wakes as one, or a box could be left
// asleep in the air when the one below it leaves.

/// Wakes the body, and its island.
void wake(World& world, Body& body);

void sleepQuietIslands(World& world, const StepInput& input);
void wakeTouchedIslands(World& world, const StepInput& input);

} // namespace dtlab
