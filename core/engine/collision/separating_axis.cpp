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
    // If an edge of one box is parallel to an edge of the other, the cross products only repeat the faces'
    // normals. With a small tilt between them, they can beat a face only by about that tilt times the boxes'
    // size. They are skipped if that is below the tolerance, or if the boxes are already too far apart to
    // meet.
    const double mostLead = 2 * projections.leastTilt() * (a.halfSize.sum() + b.halfSize.sum());
    if (mostLead >= tolerances.edge && greatest <= manifold.speculativeDistance)
        projections.forEdgePairs(testAxis);
    return greatest;
}

} // namespace dtlab
