#pragma once

#include "core/engine/collision/manifold.h"
#include "core/engine/rigid/body.h"

namespace dtlab {

/// Sets the manifold's axis and normal for two boxes. Returns the gap along it, negative where they overlap.
double chooseSeparatingAxis(const Body& a, const Body& b, Manifold& manifold);

} // namespace dtlab
