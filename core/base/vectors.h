#pragma once

#include <Eigen/Core>
#include <Eigen/Geometry>

namespace dtlab {

// Unaligned, so that the layout of stored types does not depend on compiler flags.
using Vec3 = Eigen::Matrix<double, 3, 1, Eigen::DontAlign>;
using Mat3 = Eigen::Matrix<double, 3, 3, Eigen::DontAlign>;
using Quat = Eigen::Quaternion<double, Eigen::DontAlign>;

/// The matrix that does `a.cross(...)`.
inline Mat3 crossMatrix(const Vec3& a)
{
    return Mat3{{0, -a.z(), a.y()}, {a.z(), 0, -a.x()}, {-a.y(), a.x(), 0}};
}

/// Where a point lies over the triangle abc: its projection onto the plane is a + b1 (b - a) + b2 (c - a).
/// Returns (b1, b2). The projection is inside the triangle if both are positive, and their sum is below 1.
inline Eigen::Vector2d barycentricOf(const Vec3& point, const Vec3& a, const Vec3& b, const Vec3& c)
{
    const Vec3 normal = (b - a).cross(c - a);
    const Vec3 offset = point - a;
    return {offset.cross(c - a).dot(normal) / normal.squaredNorm(),
            (b - a).cross(offset).dot(normal) / normal.squaredNorm()};
}

} // namespace dtlab
