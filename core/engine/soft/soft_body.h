#pragma once

#include "core/engine/particles/particle.h"
#include "core/engine/scene.h"

namespace dtlab {

/// An elastic material that is the same in all directions, by its two Lamé constants.
struct Material {
    double mu = 0;     ///< Pa. It resists a change of shape.
    double lambda = 0; ///< Pa. It resists a change of volume, and is infinite at a Poisson's ratio of 1/2.

    static Material of(double young, double poisson)
    {
        return {young / (2 * (1 + poisson)), young * poisson / ((1 + poisson) * (1 - 2 * poisson))};
    }
    /// Hooke's law, in three dimensions.
    Mat3 stressAt(const Mat3& strain) const
    {
        return 2 * mu * strain + lambda * strain.trace() * Mat3::Identity();
    }
};

/// The pairs of a tetrahedron's corners.
inline constexpr std::array<std::array<int, 2>, 6> tetrahedronEdges{
    {{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}}};

/// A finite element. Within it, the material's displacement varies linearly between that of its four corners.
struct Tetrahedron {
    std::array<int, 4> corners{}; ///< Particles, in rising order.
    std::array<int, 6> links{};   ///< Its edges among the body's links, in the order of tetrahedronEdges.
    double volume = 0;            ///< At rest.
    /// For each corner, the gradient b at rest of the weight that is 1 there and 0 at the other three.
    Mat3x4 gradients = Mat3x4::Zero();
};

/// XPBD's constraint for one tetrahedron: six rows, one for each component of its strain.
struct ElementConstraint {
    Mat3 rotation = Mat3::Identity();
    Vec6 biasVelocity = Vec6::Zero(); ///< The rate of strain that would undo all of it within the sub-step.
    Vec6 impulse = Vec6::Zero();      ///< Accumulated. It amounts to -dt × volume × stress.
    Mat6 effectiveMass = Mat6::Zero();
};

/// A deformable block: point (i, j, k) is particle first + (k ny + j) nx + i.
struct SoftBody : Lattice {
    std::array<int, 3> points{}; ///< nx, ny and nz.
    SoftModel model = SoftModel::Springs;
    Material material;
    std::vector<Tetrahedron> tetrahedra;        ///< None where it is made of springs.
    std::vector<ElementConstraint> constraints; ///< In XPBD, one for each of them.
    double constraintStep = 0; ///< The sub-step that those were made for; 0 before the first.
};

} // namespace dtlab
