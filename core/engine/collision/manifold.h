#pragma once

#include "core/base/vectors.h"

#include <array>
#include <span>

namespace dtlab {

using Vec4 = Eigen::Matrix<double, 4, 1, Eigen::DontAlign>;
using Mat4 = Eigen::Matrix<double, 4, 4, Eigen::DontAlign>;
using Mat3x4 = Eigen::Matrix<double, 3, 4, Eigen::DontAlign>;

struct ContactPoint {
    Vec3 position = Vec3::Zero();
    double gap = 0;             ///< Negative where the bodies overlap.
    std::array<int, 2> edges{}; ///< The two edges that meet here.
    int name = -1;              ///< The same from one sub-step to the next, for as long as the point lasts.
};

/// The direction in which two boxes overlap least.
struct ContactAxis {
    enum class Kind { FaceOfA, FaceOfB, Edges };

    Kind kind = Kind::FaceOfA;
    int ofA = 0; ///< Which of the body's three axes.
    int ofB = 0;

    bool operator==(const ContactAxis&) const = default;
};

/// Where two bodies touch, or may touch within this sub-step: up to four points with one normal.
/// Each Vec4 has an entry for each point.
struct Manifold {
    int a = 0; ///< Indices of bodies; a < b.
    int b = 0;
    double reach = 0;            ///< Points further apart than this cannot meet in this sub-step.
    Vec3 normal = Vec3::UnitY(); ///< From a to b.
    ContactAxis axis;
    double separation = 0; ///< Of two boxes, along that axis.
    int count = 0;
    std::array<ContactPoint, 4> allPoints;

    // What the solver has applied to b so far; a gets the opposite.
    Vec4 impulse = Vec4::Zero();
    Vec3 frictionImpulse = Vec3::Zero();
    double twistImpulse = 0;
    Vec4 pushImpulse = Vec4::Zero();

    // Speeds at which the points part.
    Vec4 arrivalSpeed = Vec4::Zero(); ///< Before the solver ran.
    Vec4 leastSpeed = Vec4::Zero();   ///< What the solver must reach.
    Vec4 pushSpeed = Vec4::Zero();    ///< What the push must reach.

    // How the bodies respond to impulses here.
    Mat3x4 leverA = Mat3x4::Zero(); ///< Arm × normal.
    Mat3x4 leverB = Mat3x4::Zero();
    Mat4 response = Mat4::Identity(); ///< Entry (i, j): the speed at i that a unit impulse at j adds.
    Mat4 inverseResponse = Mat4::Identity();
    Vec3 armA = Vec3::Zero(); ///< To the centre of the patch, where friction acts.
    Vec3 armB = Vec3::Zero();
    Mat3 stickMass = Mat3::Zero(); ///< Turns a slip into the impulse that stops it.
    double slideMass = 0;
    double twistMass = 0;
    double patchRadius = 0;
    double friction = 0;

    std::span<ContactPoint> points() { return std::span(allPoints).first(count); }
    std::span<const ContactPoint> points() const { return std::span(allPoints).first(count); }
    std::array<int, 2> bodies() const { return {a, b}; }
};

} // namespace dtlab
