#pragma once

#include "core/engine/stage.h"

// Contacts inside the implicit solve of a soft body or a cloth.

namespace dtlab {

void addSoftContacts(World& world, const StepInput& input);
bool updateActiveSet(World& world);
void applySoftContacts(World& world);

} // namespace dtlab
