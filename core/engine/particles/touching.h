#pragma once

#include "core/engine/stage.h"

namespace dtlab {

/// Finds where cloth, rope and soft bodies touch bodies. Particles alone are not enough: a box's edge slips
/// between two of them, and its corner pokes through a triangle, while all three are outside.
void findParticleContacts(World& world, const StepInput& input);

} // namespace dtlab
