#pragma once

#include "core/engine/soft/soft_body.h"

namespace dtlab {

/// Appends an unknown to the system, with its present velocity as the first guess. Returns its index.
int addUnknown(SoftSystem& system, const Mat3& mass, const Vec3& velocity);

/// Improves the system's velocities, until their root mean square error is sure to be below `tolerance`
/// or a small share of how much they have changed. That bound is for the worst case; the error is far less.
void conjugateGradients(SoftSystem& system, double tolerance);

} // namespace dtlab
