#pragma once

#include "core/engine/stage.h"

namespace dtlab {

/// A gram of cloth cannot pass the weight of a box on to the ground in ten passes: the box would sink
/// through it. So where cloth is pinched, the contact joins the two bodies, with the cloth as a spacer.
void findPinches(World& world, const StepInput& input);

} // namespace dtlab
