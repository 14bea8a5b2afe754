#include "core/engine/soft/elasticity.h"

#include "core/base/hot.h"

#include <Eigen/LU>
#include <Eigen/SVD>

#include <cmath>

namespace dtlab {
namespace {

/// The rotation that is nearest to any matrix, from its singular value decomposition U S V'. If U V' is a
/// reflection, the tetrahedron is inside out. Its thinnest direction then counts as compressed beyond zero,
/// so the forces push it back through itself.
[[gnu::noinline]] Mat3 rotationBySvd(const Mat3& f)
{
    if (!f.allFinite())
        return Mat3::Identity();
    const Eigen::JacobiSVD<Eigen::Matrix3d, Eigen::NoQRPreconditioner> svd(f, Eigen::ComputeFullU |
                                                                                  Eigen::ComputeFullV);
    Mat3 u = svd.matrixU();
    if (u.determinant() * svd.matrixV().determinant() < 0)
        u.col(2) *= -1;
    return u * svd.matrixV().transpose();
}

/// The R of the polar decomposition F = R S, by Newton's iteration. It averages a matrix with its inverse
/// transpose, which only a rotation equals. That is quick, but needs a tetrahedron that is not flat or inside
/// out.
Mat3 rotationOf(const Mat3& f)
{
    constexpr double leastVolume = 0.05; // Of that at rest.
    constexpr double tolerance = 1e-6;   // Of the last change. The error that is left is about its square.
    constexpr int maxIterations = 12;
    Mat3 r = f;
    for (int i = 0; i < maxIterations && f.determinant() > leastVolume; ++i) {
        const Mat3 change = (r.inverse().transpose() - r) / 2;
        r += change;
        if (change.squaredNorm() < tolerance * tolerance)
            return r;
    }
    return rotationBySvd(f);
}

} // namespace

/// With the edges from the first corner as the columns of E, the weights of the other three at a point x are
/// E^-1 (x - x0). So their gradients are the rows of E^-1, and all four add up to zero.
Tetrahedron makeTetrahedron(const std::array<int, 4>& corners, const std::vector<Particle>& particles)
{
    Tetrahedron tetrahedron{.corners = corners};
    const Mat3x4 x = atCorners(tetrahedron, particles, &Particle::x);
    const Mat3 edges = x.rightCols<3>().colwise() - x.col(0);
    tetrahedron.volume = std::abs(edges.determinant()) / 6;
    tetrahedron.gradients.rightCols<3>() = edges.inverse().transpose();
    tetrahedron.gradients.col(0) = -tetrahedron.gradients.rightCols<3>().rowwise().sum();
    return tetrahedron;
}

/// The deformation gradient F takes any arrow in the tetrahedron at rest to what it is now. To turn is no
/// strain, so the rotation R in F is taken out first:
///
///     F = sum x(i) b(i)',   strain = R' F - I
DTLAB_HOT Deformation deformationOf(const Tetrahedron& tetrahedron, const std::vector<Particle>& particles)
{
    const Mat3 f = atCorners(tetrahedron, particles, &Particle::x) * tetrahedron.gradients.transpose();
    const Mat3 rotation = rotationOf(f);
    return {rotation, rotation.transpose() * f - Mat3::Identity()};
}

/// The force on each corner, as columns. It is the stress on the opposite face, turned back into the world's
/// axes:
///
///     f(i) = -volume R stress b(i)
Mat3x4 elasticForces(const Tetrahedron& tetrahedron, const Material& material, const Deformation& deformation)
{
    return -tetrahedron.volume * deformation.rotation * material.stressAt(deformation.strain) *
           tetrahedron.gradients;
}

} // namespace dtlab
