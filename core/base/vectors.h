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

} // namespace dtlab
