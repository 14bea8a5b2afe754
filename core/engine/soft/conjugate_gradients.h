#pragma once

#include "core/engine/world.h"

namespace dtlab {

/// Appends an unknown to the system, with its present velocity as the first guess. Returns its index.
int addUnknown(SoftSystem& system, const Mat3& mass, const Vec3& velocity);

/// How fast the soft body's point leaves the body's, given velocities for the unknowns.
/// A body that is no unknown counts as still.
Vec3 relativeVelocity(const World& world, const SoftSystem::Contact& contact,
                      const SoftSystem::Vectors& velocities);

/// Improves the system's velocities, until their root mean square error is sure to be below `tolerance`
/// or a small share of how much they have changed. That bound is for the worst case; the error is far less.
void conjugateGradients(World& world, double tolerance);

} // namespace dtlab
