#pragma once

#include "core/base/vectors.h"

namespace dtlab {

/// A spring with a damper beside it, between the centres of the bodies a and b.
struct Spring {
    int a = 0;
    int b = 0;
    Vec3 anchor = Vec3::Zero(); ///< Where b is the ground: the point that the spring hangs from.
    double stiffness = 0;
    double length = 0; ///< At rest.
    double damping = 0;

    /// From its end on b to its end on a, for bodies at these positions.
    Vec3 span(const Vec3& xA, const Vec3& xB) const { return xA - xB - anchor; }

    /// The force on a, and the opposite of that on b. With the span d, its direction n, and a's velocity u
    /// relative to b:
    ///
    ///     F = -k (|d| - length) n - c (u · n) n
    Vec3 force(const Vec3& d, const Vec3& u) const
    {
        const Vec3 n = d.normalized();
        return -stiffness * (d - length * n) - damping * u.dot(n) * n;
    }
};

/// What RK4 keeps of one body while it works.
struct Rk4Body {
    // The state at which the slope is being sampled, and the acceleration there.
    Vec3 x = Vec3::Zero();
    Vec3 v = Vec3::Zero();
    Vec3 a = Vec3::Zero();
    // The weighted means of the samples so far.
    Vec3 meanV = Vec3::Zero();
    Vec3 meanA = Vec3::Zero();
    Vec3 remainder = Vec3::Zero(); ///< The velocity that it gains after it has moved.
};

} // namespace dtlab
