#pragma once

#include "core/engine/world.h"

// Contacts inside a soft body's implicit solve.

namespace dtlab {

void addSoftContacts(World& world, double dt);
bool updateActiveSet(World& world);
void applySoftContacts(World& world);

} // namespace dtlab
