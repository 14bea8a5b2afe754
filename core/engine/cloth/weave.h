#pragma once

#include "core/engine/cloth/cloth.h"

namespace dtlab {

// Each makes a cloth, and appends its particles to `particles`.
Cloth weave(const ClothSpec& spec, std::vector<Particle>& particles);
Cloth weave(const RopeSpec& spec, std::vector<Particle>& particles);

} // namespace dtlab
