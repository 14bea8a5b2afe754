#pragma once

#include "core/engine/cloth/cloth.h"
#include "core/engine/scene.h"

namespace dtlab {

/// Makes a cloth, and appends its particles to `particles`.
Cloth weave(const ClothSpec& spec, const Quat& orientation, std::vector<Particle>& particles);

} // namespace dtlab
