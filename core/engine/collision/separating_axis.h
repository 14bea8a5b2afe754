#pragma once

#include "core/engine/collision/manifold.h"
#include "core/engine/rigid/body.h"

#include <algorithm>
#include <cmath>

namespace dtlab {

/// One of the fifteen axes on which two boxes can be apart, and how far apart they are on it.
struct CandidateAxis {
    ContactAxis axis;
    Vec3 direction;    ///< In the first box's own axes, and pointing towards the second.
    double separation; ///< Where negative, their projections overlap.
};

/// Projects two boxes onto axes. Along a unit axis d, for boxes with centres x, axes e and half sizes h:
///
///     separation = |d · (xB - xA)| - sum |d · eA(i)| hA(i) - sum |d · eB(j)| hB(j)
///
/// Everything is in the first box's own axes.
class BoxProjections {
public:
    BoxProjections(const Body& a, const Body& b)
        : halfA_(a.halfSize),
          halfB_(b.halfSize),
          axesOfB_(a.axes.transpose() * b.axes),
          offset_(a.toLocal(b.x))
    {
    }

    /// The sine of the least angle between an edge of one box and an edge of the other.
    double leastTilt() const { return std::sqrt(std::max(0.0, 1 - axesOfB_.cwiseAbs2().maxCoeff())); }

    /// Along one of its own axes, a box reaches just its half size. So three faces can be done at once.
    void forFacesOfA(const auto& use) const
    {
        const Vec3 separations = offset_.cwiseAbs() - halfA_ - axesOfB_.cwiseAbs() * halfB_;
        for (int i = 0; i < 3; ++i)
            use({{ContactAxis::Kind::FaceOfA, i, 0},
                 (offset_[i] < 0 ? -1 : 1) * Vec3::Unit(i),
                 separations[i]});
    }
    void forFacesOfB(const auto& use) const
    {
        const Vec3 distances = axesOfB_.transpose() * offset_;
        const Vec3 separations = distances.cwiseAbs() - axesOfB_.transpose().cwiseAbs() * halfA_ - halfB_;
        for (int j = 0; j < 3; ++j)
            use({{ContactAxis::Kind::FaceOfB, 0, j},
                 (distances[j] < 0 ? -1 : 1) * axesOfB_.col(j),
                 separations[j]});
    }
    void forEdgePairs(const auto& use) const
    {
        // The squared sine below which two edges have no usable cross product.
        constexpr double parallel = 1e-6;
        for (int i = 0; i < 3; ++i)
            for (int j = 0; j < 3; ++j)
                if (const Vec3 across = Vec3::Unit(i).cross(axesOfB_.col(j)); across.squaredNorm() > parallel)
                    use(along(across.normalized(), {ContactAxis::Kind::Edges, i, j}));
    }

private:
    CandidateAxis along(const Vec3& d, ContactAxis axis) const
    {
        const double distance = d.dot(offset_);
        const double radiusA = d.cwiseAbs().dot(halfA_);
        const double radiusB = (axesOfB_.transpose() * d).cwiseAbs().dot(halfB_);
        return {axis, distance < 0 ? Vec3(-d) : d, std::abs(distance) - radiusA - radiusB};
    }

    Vec3 halfA_;
    Vec3 halfB_;
    Mat3 axesOfB_;
    Vec3 offset_;
};

/// By how many metres a later kind of axis must beat the best so far. The faces of the first box are tried
/// first, then those of the second, and then pairs of edges.
struct AxisTolerances {
    double face = 0;
    double edge = 0;
};

double separatingAxisTest(const Body& a, const Body& b, AxisTolerances tolerances, Manifold& manifold);

} // namespace dtlab
