#pragma once

#include "core/engine/soft/soft_body.h"

#include <numbers>

// Corotated linear elasticity: Hooke's law, in axes that turn with each tetrahedron. FEM and XPBD both use
// it.

namespace dtlab {

/// How a tetrahedron has changed from its shape at rest: it is strained, and then turned.
struct Deformation {
    Mat3 rotation;
    Mat3 strain; ///< Symmetric, and zero at rest.
};

Tetrahedron makeTetrahedron(const std::array<int, 4>& corners, const std::vector<Particle>& particles);
Deformation deformationOf(const Tetrahedron& tetrahedron, const std::vector<Particle>& particles);
Mat3x4 elasticForces(const Tetrahedron& tetrahedron, const Material& material,
                     const Deformation& deformation);

/// The positions or the velocities of a tetrahedron's corners, as columns.
inline Mat3x4 atCorners(const Tetrahedron& tetrahedron, const std::vector<Particle>& particles,
                        Vec3 Particle::* member)
{
    Mat3x4 columns;
    for (int i = 0; i < 4; ++i)
        columns.col(i) = particles[tetrahedron.corners[i]].*member;
    return columns;
}

/// The symmetric part of a matrix as six numbers, in Mandel's notation. The factors keep dot products as they
/// are.
inline Vec6 packed(const Mat3& m)
{
    constexpr double factor = std::numbers::sqrt2 / 2;
    return {m(0, 0),
            m(1, 1),
            m(2, 2),
            factor * (m(1, 2) + m(2, 1)),
            factor * (m(0, 2) + m(2, 0)),
            factor * (m(0, 1) + m(1, 0))};
}

inline Mat3 unpacked(const Vec6& six)
{
    const Vec3 shear = std::numbers::sqrt2 / 2 * six.tail<3>();
    Mat3 m;
    m << six[0], shear.z(), shear.y(), shear.z(), six[1], shear.x(), shear.y(), shear.x(), six[2];
    return m;
}

} // namespace dtlab
