#pragma once

#include "core/engine/soft/soft_body.h"

namespace dtlab {

SoftBody makeSoftBody(const SoftSpec& spec, std::vector<Particle>& particles);

} // namespace dtlab
