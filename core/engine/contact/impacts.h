#pragma once

#include "core/engine/stage.h"

// A resting contact is shared: all the boxes of a stack are solved together. An impact travels: the first
// ball of Newton's cradle hits the second, which hits the third. So impacts are taken apart, and in order of
// time.

namespace dtlab {

/// m/s. A slower contact that does not bounce is left to the solver.
inline constexpr double hardImpactSpeed = 0.5;

/// What tells a bounce from a contact at rest.
struct BounceRule {
    double threshold = 0; ///< m/s. Where forces press a contact shut, a slower approach does not bounce.
    double forceTime = 0; ///< s. The velocity that forces have added in this time does not count as approach.
};

void resolveImpacts(World& world, const StepInput& input);

void resolveImpactsBy(const BounceRule& rule, World& world, const StepInput& input);

} // namespace dtlab
