#pragma once

#include <Eigen/Core>
#include <Eigen/Geometry>
#include <Eigen/LU>

namespace dtlab {

// Unaligned, so that the layout of stored types does not depend on compiler flags.
using Vec3 = Eigen::Matrix<double, 3, 1, Eigen::DontAlign>;
using Mat3 = Eigen::Matrix<double, 3, 3, Eigen::DontAlign>;
using Vec6 = Eigen::Matrix<double, 6, 1, Eigen::DontAlign>;
using Mat6 = Eigen::Matrix<double, 6, 6, Eigen::DontAlign>;
using Mat6x3 = Eigen::Matrix<double, 6, 3, Eigen::DontAlign>;
using Mat3x4 = Eigen::Matrix<double, 3, 4, Eigen::DontAlign>;
using Quat = Eigen::Quaternion<double, Eigen::DontAlign>;

/// The matrix that does `a.cross(...)`.
inline Mat3 crossMatrix(const Vec3& a)
{
    return Mat3{{0, -a.z(), a.y()}, {a.z(), 0, -a.x()}, {-a.y(), a.x(), 0}};
}

/// The inverse of a symmetric matrix [P Q; Q' S], from those of two 3×3 blocks: P, and its Schur complement.
/// At this size, that is several times as fast as Eigen's general method.
inline Mat6 inverseByBlocks(const Mat6& k)
{
    const Mat3 pInverse = k.topLeftCorner<3, 3>().inverse();
    const Mat3 pInverseQ = pInverse * k.topRightCorner<3, 3>();
    const Mat3 schurInverse =
        (k.bottomRightCorner<3, 3>() - k.bottomLeftCorner<3, 3>() * pInverseQ).inverse();
    const Mat3 corner = -pInverseQ * schurInverse;
    Mat6 inverse;
    inverse << pInverse - corner * pInverseQ.transpose(), corner, corner.transpose(), schurInverse;
    return inverse;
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
