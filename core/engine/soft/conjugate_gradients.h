#pragma once

#include "core/engine/soft/soft_body.h"

namespace dtlab {

/// Appends an unknown to the system, with its present velocity as the first guess. Returns its index.
int addUnknown(SoftSystem& system, const Mat3& mass, const Vec3& velocity);

/// Improves the system's velocities, until their root mean square error is sure to be below `tolerance`
/// or a share of their change in this sub-step. That bound is for the worst case; the error is far less.
/// `fallen` is the change that gravity made before the solve.
void conjugateGradients(SoftSystem& system, const Vec3& fallen, double tolerance);

} // namespace dtlab
