#include "core/engine/collision/separating_axis.h"

#include "core/base/hot.h"

#include <limits>

namespace dtlab {

/// The separating axis test (SAT). Two boxes are apart exactly when their projections are apart on one of
/// fifteen axes: three face normals of each, and the nine cross products of their edges. BoxProjections has
/// the formula.
///
/// The axis of greatest separation, which is that of least penetration, becomes the manifold's axis and
/// normal. Returns the separation along it.
DTLAB_HOT double separatingAxisTest(const Body& a, const Body& b, AxisTolerances tolerances,
                                    Manifold& manifold)
{
    double greatest = -std::numeric_limits<double>::infinity();
    double toBeat = greatest;
    const auto testAxis = [&](const CandidateAxis& candidate) {
        if (candidate.separation > toBeat) {
            greatest = toBeat = candidate.separation;
            manifold.axis = candidate.axis;
            manifold.normal = a.axes * candidate.direction;
        }
    };

    const BoxProjections projections(a, b);
    projections.forFacesOfA(testAxis);
    toBeat = greatest + tolerances.face;
    projections.forFacesOfB(testAxis);
    toBeat = greatest + tolerances.edge;
    if (greatest <= manifold.speculativeDistance) // Otherwise they are known to be too far apart to meet.
        projections.forEdgePairs(testAxis);
    return greatest;
}

} // namespace dtlab
