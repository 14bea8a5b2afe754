#pragma once

#include "core/engine/stage.h"

namespace dtlab {

void findPinchedCloth(World& world, const StepInput& input);

} // namespace dtlab
