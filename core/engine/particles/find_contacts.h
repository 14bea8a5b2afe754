#pragma once

#include "core/engine/stage.h"

namespace dtlab {

void findParticleContacts(World& world, const StepInput& input);

} // namespace dtlab
