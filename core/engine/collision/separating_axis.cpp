#include "core/engine/collision/separating_axis.h"

#include "core/base/hot.h"

#include <cmath>
#include <limits>

namespace dtlab {

/// The separating axis test (SAT). Two boxes are apart exactly when their projections are apart on one of
/// fifteen axes: three face normals of each, and the nine cross products of their edges. Along a unit
/// axis d, for boxes with centres x, axes e and half sizes h:
///
///     separation = |d · (xB - xA)| - sum |d · eA(i)| hA(i) - sum |d · eB(j)| hB(j)
///
/// The axis of greatest separation, which is that of least penetration, becomes the manifold's axis and
/// normal. Returns the separation along it.
DTLAB_HOT double separatingAxisTest(const Body& a, const Body& b, AxisTolerances tolerances,
                                    Manifold& manifold)
{
    constexpr double parallel = 1e-6; // The squared sine below which two edges have no usable cross product.

    // Everything is in a's own axes.
    const Mat3 axesOfB = a.axes.transpose() * b.axes;
    const Vec3 offset = a.toLocal(b.x);
    double greatest = -std::numeric_limits<double>::infinity();
    double toBeat = greatest;
    const auto testAxis = [&](const Vec3& d, ContactAxis axis) {
        const double along = d.dot(offset);
        const double radiusA = d.cwiseAbs().dot(a.halfSize);
        const double radiusB = (axesOfB.transpose() * d).cwiseAbs().dot(b.halfSize);
        if (const double separation = std::abs(along) - radiusA - radiusB; separation > toBeat) {
            greatest = toBeat = separation;
            manifold.axis = axis;
            manifold.normal = a.axes * d * (along < 0 ? -1 : 1);
        }
    };

    for (int i = 0; i < 3; ++i)
        testAxis(Vec3::Unit(i), {ContactAxis::Kind::FaceOfA, i, 0});
    toBeat = greatest + tolerances.face;
    for (int j = 0; j < 3; ++j)
        testAxis(axesOfB.col(j), {ContactAxis::Kind::FaceOfB, 0, j});
    toBeat = greatest + tolerances.edge;
    // Once the boxes are known to be too far apart to meet, the remaining edges are skipped.
    for (int i = 0; i < 3 && greatest <= manifold.speculativeDistance; ++i) {
        for (int j = 0; j < 3; ++j) {
            const Vec3 across = Vec3::Unit(i).cross(axesOfB.col(j));
            if (across.squaredNorm() > parallel)
                testAxis(across.normalized(), {ContactAxis::Kind::Edges, i, j});
        }
    }
    return greatest;
}

} // namespace dtlab
