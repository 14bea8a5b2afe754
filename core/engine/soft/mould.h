#pragma once

#include "core/engine/soft/soft_body.h"

namespace dtlab {

/// Makes a soft body, and appends its particles to `particles`. Its triangles come in pairs, side by side of
/// the block.
SoftBody mould(const SoftSpec& spec, std::vector<Particle>& particles);

} // namespace dtlab
