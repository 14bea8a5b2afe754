#pragma once

#include "core/base/buffer.h"
#include "core/engine/particles/particle.h"
#include "core/engine/scene.h"

namespace dtlab {

/// A mass-spring block: point (i, j, k) is particle first + (k ny + j) nx + i.
struct SoftBody : Lattice {
    std::array<int, 3> points{}; ///< nx, ny and nz.
    SoftIntegrator integrator = SoftIntegrator::BackwardEuler;
};

/// The linear system A v = b of one backward Euler step, and the memory to solve it in. Its unknowns are the
/// new velocities: one for each particle of a soft body, then v and w of each rigid body that they touch.
struct SoftSystem {
    using Vectors = std::vector<Vec3>;

    /// One spring's part of dt^2 K. For its direction n, that is transverse I + axial n n'.
    struct Spring {
        int a = 0;
        int b = 0;
        Vec3 direction = Vec3::Zero();
        double axial = 0;
        double transverse = 0;

        Vec3 times(const Vec3& change) const
        {
            return transverse * change + axial * direction.dot(change) * direction;
        }
    };

    /// A contact, as a stiff damper. At the relative velocity u, its impulse is
    ///
    ///     biasImpulse - dampingMatrix u
    struct Contact {
        ParticleContact point; ///< Its particles are numbered as unknowns.
        int index = -1;        ///< In World::particleContacts; -1 for a contact between two rigid bodies.
        int body = -1;         ///< The unknown that is its body's v; -1 where that cannot be moved.
        Vec3 knownVelocity = Vec3::Zero(); ///< The part of its relative velocity that is no unknown's.
        double damping = 0;                ///< Along the normal, in kg: impulse per unit of velocity.
        bool active = false;               ///< Whether it pushes. If not, it exerts nothing.
        double tangentRatio = 0; ///< Its damping along the surface, as a fraction of that: 1 where it sticks.
        Mat3 dampingMatrix = Mat3::Zero();
        Vec3 biasImpulse = Vec3::Zero();

        /// J v: the part of its relative velocity that comes from the unknowns.
        Vec3 relativeVelocity(const Vectors& velocities) const
        {
            Vec3 relative = Vec3::Zero();
            for (int k = 0; k < point.count; ++k)
                relative += point.weights[k] * velocities[point.particles[k]];
            if (body >= 0)
                relative -= velocities[body] + velocities[body + 1].cross(point.arm);
            return relative;
        }
    };

    int unknowns = 0;
    Buffer<Spring> springs;
    Buffer<Contact> contacts;
    std::vector<int> unknownOfBody; ///< -1 for a body that is not in the system.
    std::vector<Mat3> mass;
    std::vector<Mat3> diagonal; ///< The diagonal blocks of M + dt^2 K.
    std::vector<Mat3> preconditioner;
    std::vector<double> inverseMass; ///< One over the mean of its mass block's diagonal.
    Vectors momentum;                ///< M v + dt f
    Vectors initialVelocity;         ///< v, before the solve.
    Vectors velocity;                ///< The solution so far.
    Vectors lastChange;              ///< What the last solve added to each particle's velocity.

    // The vectors of conjugateGradients.
    Vectors residual;
    Vectors preconditionedResidual;
    Vectors direction;
    Vectors product;

    SoftSystem() = default;
    SoftSystem(const std::vector<SoftBody>& softBodies, std::size_t bodies, std::size_t maxContacts);
};

} // namespace dtlab
