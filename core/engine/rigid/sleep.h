#pragma once

#include "core/engine/stage.h"

// Bodies that constraints connect form an island. It sleeps and wakes as one, or a box could be left
// asleep in the air when the one below it leaves.

namespace dtlab {

void putIslandsToSleep(World& world, const StepInput& input);
void wakeIslands(World& world, const StepInput& input);

void wake(World& world, Body& body);

} // namespace dtlab
