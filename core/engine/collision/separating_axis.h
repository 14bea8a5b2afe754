#pragma once

#include "core/engine/collision/manifold.h"
#include "core/engine/rigid/body.h"

namespace dtlab {

/// By how many metres a face of the second box, and then a pair of edges, must beat the best axis so far.
struct Leads {
    double face = 0;
    double edge = 0;
};

/// Sets the manifold's axis and normal for two boxes. Returns the gap along it, negative where they overlap.
double chooseSeparatingAxis(const Body& a, const Body& b, Leads leads, Manifold& manifold);

} // namespace dtlab
