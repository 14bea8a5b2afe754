#pragma once

#include "core/base/vectors.h"

#include <algorithm>
#include <array>
#include <span>

namespace dtlab {

using Vec4 = Eigen::Matrix<double, 4, 1, Eigen::DontAlign>;
using Mat4 = Eigen::Matrix<double, 4, 4, Eigen::DontAlign>;

/// A vector for each of four points, as columns. It is stored row by row, so that the processor can work on
/// the same component of several points at once.
using PointVectors = Eigen::Matrix<double, 3, 4, Eigen::DontAlign | Eigen::RowMajor>;

/// Four points are enough to hold one face steady on another.
inline constexpr int maxManifoldPoints = 4;

/// One point of a Manifold.
struct ContactPoint {
    Vec3 position = Vec3::Zero();
    double separation = 0;      ///< Along the normal, in metres. Where negative, it is a penetration.
    std::array<int, 2> edges{}; ///< The two edges that meet here.
    int featureId = -1;         ///< The point's name: the same in every sub-step for as long as it lasts.
};

/// The separating axis of two boxes: the normal of a face, or the cross product of an edge of each.
struct ContactAxis {
    enum class Kind { FaceOfA, FaceOfB, Edges };

    Kind kind = Kind::FaceOfA;
    int ofA = 0; ///< Which of the body's three axes.
    int ofB = 0;

    bool operator==(const ContactAxis&) const = default;
};

/// A contact manifold: where two bodies touch, or may touch within this sub-step, as up to four points with
/// one normal. It also holds the solver's constraint for them. Each Vec4 has an entry for each point.
///
/// What the solver reads in every iteration comes first, so that it lies together in memory.
struct Manifold {
    int a = 0; ///< Indices of bodies; a < b.
    int b = 0;
    Vec3 normal = Vec3::UnitY(); ///< From a to b.

    // Accumulated impulses: what the solver has applied to b so far. a gets the opposite.
    Vec4 normalImpulse = Vec4::Zero();
    Vec3 frictionImpulse = Vec3::Zero();
    double twistImpulse = 0; ///< Angular, about the normal.

    // The friction constraints.
    Vec3 armA = Vec3::Zero(); ///< From the body's centre to that of the contact patch, where friction acts.
    Vec3 armB = Vec3::Zero();
    Mat3 stickingMass = Mat3::Zero(); ///< The effective mass in the tangent plane.
    double slidingMass = 0;           ///< One effective mass for all tangent directions.
    double twistMass = 0;             ///< The effective moment of inertia about the normal.
    double patchRadius = 0;           ///< The mean distance of the patch's area from its centre.
    double friction = 0;              ///< The coefficient mu.

    // The normal constraints.
    Vec4 biasVelocity = Vec4::Zero(); ///< The least velocity at which the solver lets the bodies separate.
    /// r × n for each point, with r from the body's centre.
    PointVectors angularJacobianA = PointVectors::Zero();
    PointVectors angularJacobianB = PointVectors::Zero();
    Mat4 effectiveMass = Mat4::Identity(); ///< K^-1
    Vec4 pointMass = Vec4::Zero();         ///< Of each point alone: 1 / K(i, i), or 0 if it is not in use.
    Mat4 k = Mat4::Identity(); ///< K = J M^-1 J'. Entry (i, j) is the velocity at i per unit impulse at j.

    // From collision detection.
    int count = 0;               ///< How many of allPoints are in use.
    bool inImpact = false;       ///< It takes part in the impact that is being resolved.
    Vec3 centreA = Vec3::Zero(); ///< Where the bodies' centres are when the points touch.
    Vec3 centreB = Vec3::Zero();
    double speculativeDistance = 0; ///< Points further apart than this cannot meet in this sub-step.
    ContactAxis axis;
    double separation = 0; ///< Of two boxes, along that axis.
    double leeway = 0; ///< Added to its points' separations, to delay a contact at a seam: see sweepBoxes.
    std::array<ContactPoint, maxManifoldPoints> allPoints;

    // The split impulse, which changes only push velocities, and its bias.
    Vec4 pushImpulse = Vec4::Zero();
    Vec4 pushBias = Vec4::Zero();

    // The mean forces that the accumulated impulses have amounted to, over the last loadTime seconds.
    Vec4 normalLoad = Vec4::Zero();
    Vec3 frictionLoad = Vec3::Zero();
    double twistLoad = 0;
    double loadTime = 0;

    std::span<ContactPoint> points() { return std::span(allPoints).first(count); }
    std::span<const ContactPoint> points() const { return std::span(allPoints).first(count); }
    const ContactPoint& closestPoint() const
    {
        return *std::ranges::min_element(points(), {}, &ContactPoint::separation);
    }
    std::array<int, 2> bodies() const { return {a, b}; }
};

} // namespace dtlab
