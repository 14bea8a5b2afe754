#include "core/engine/collision/separating_axis.h"

#include "core/base/hot.h"

#include <cmath>
#include <limits>

namespace dtlab {

/// Two boxes are apart exactly when their shadows are apart on one of fifteen axes: three face
/// normals of each, and the nine cross products of their edges. The widest gap gives the normal.
///
/// In a resting stack several axes tie, and round-off would pick another at every step. So a
/// later kind of axis must win by a clear lead.
DTLAB_HOT double chooseSeparatingAxis(const Body& a, const Body& b, Leads leads, Manifold& manifold)
{

    // All in a's axes.
    const Mat3 axesOfB = a.axes.transpose() * b.axes;
    const Vec3 offset = a.toLocal(b.x);
    double widest = -std::numeric_limits<double>::infinity();
    double toBeat = widest;
    const auto consider = [&](const Vec3& direction, ContactAxis axis) {
        const double along = direction.dot(offset);
        const double gap = std::abs(along) - direction.cwiseAbs().dot(a.halfSize) -
                           (axesOfB.transpose() * direction).cwiseAbs().dot(b.halfSize);
        if (gap > toBeat) {
            widest = toBeat = gap;
            manifold.axis = axis;
            manifold.normal = a.axes * direction * (along < 0 ? -1 : 1);
        }
    };

    for (int i = 0; i < 3; ++i)
        consider(Vec3::Unit(i), {ContactAxis::Kind::FaceOfA, i, 0});
    toBeat = widest + leads.face;
    for (int j = 0; j < 3; ++j)
        consider(axesOfB.col(j), {ContactAxis::Kind::FaceOfB, 0, j});
    toBeat = widest + leads.edge;
    for (int i = 0; i < 3 && widest <= manifold.reach; ++i) {
        for (int j = 0; j < 3; ++j) {
            const Vec3 across = Vec3::Unit(i).cross(axesOfB.col(j));
            if (across.squaredNorm() > 1e-6) // Parallel edges span no plane.
                consider(across.normalized(), {ContactAxis::Kind::Edges, i, j});
        }
    }
    return widest;
}

} // namespace dtlab
