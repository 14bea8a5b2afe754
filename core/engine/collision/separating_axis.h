#pragma once

#include "core/engine/collision/manifold.h"
#include "core/engine/rigid/body.h"

namespace dtlab {

/// By how many metres a later kind of axis must beat the best so far. The faces of the first box are tried
/// first, then those of the second, and then pairs of edges.
struct AxisTolerances {
    double face = 0;
    double edge = 0;
};

double separatingAxisTest(const Body& a, const Body& b, AxisTolerances tolerances, Manifold& manifold);

} // namespace dtlab
