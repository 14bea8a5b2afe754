#pragma once

#include "core/engine/soft/soft_body.h"

namespace dtlab {

int addUnknown(SoftSystem& system, const Mat3& mass, const Vec3& velocity);
void conjugateGradients(SoftSystem& system, const Vec3& fromGravity, double tolerance);

} // namespace dtlab
