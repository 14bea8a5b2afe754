#pragma once

#include "core/engine/cloth/cloth.h"

namespace dtlab {

Cloth makeCloth(const ClothSpec& spec, std::vector<Particle>& particles);
Cloth makeRope(const Scene& scene, const RopeSpec& spec, std::vector<Particle>& particles);

} // namespace dtlab
