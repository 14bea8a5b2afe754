#pragma once

#include "core/base/buffer.h"
#include "core/engine/particles/particle.h"

namespace dtlab {

/// The linear system A v = b of one backward Euler step, and the memory to solve it in. Its unknowns are the
/// new velocities: one for each particle of implicit cloth or of a soft body, then v and w of each rigid body
/// that they touch. Rigid bodies on springs take their turn in the same memory.
struct ImplicitSystem {
    using Vectors = std::vector<Vec3>;

    /// The most that it will ever have to hold.
    struct Capacity {
        std::size_t bodies = 0;
        std::size_t particles = 0;
        std::size_t springs = 0;
        std::size_t blocks = 0;
        std::size_t contacts = 0;
    };

    /// What a spring is made of.
    struct SpringConstants {
        double stiffness = 0;
        double restLength = 0;
        double damping = 0;
    };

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

    /// The 3×3 block of dt^2 K in row a and column b, for one edge of a mesh of tetrahedra. To move all
    /// points alike takes no force, so each row's blocks add up to zero, and those on the diagonal need not
    /// be stored.
    struct Block {
        int a = 0;
        int b = 0;
        Mat3 matrix = Mat3::Zero();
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
    Buffer<Block> blocks;
    Buffer<Contact> contacts;
    std::vector<int> unknownOfParticle; ///< -1 for one that is not in the system.
    std::vector<int> unknownOfBody;     ///< Likewise.
    std::vector<Mat3> mass;
    std::vector<Mat3> diagonal; ///< The diagonal blocks of M + dt^2 K.
    std::vector<Mat3> preconditioner;
    std::vector<double> inverseMass; ///< One over the mean of its mass block's diagonal; 0 where it is held.
    Vectors momentum;                ///< M v + dt f
    Vectors initialVelocity;         ///< v, before the solve.
    Vectors velocity;                ///< The solution so far.
    Vectors lastChange;              ///< For each particle, what the last solve added to its velocity.

    // The vectors of conjugateGradients.
    Vectors residual;
    Vectors preconditionedResidual;
    Vectors direction;
    Vectors product;

    ImplicitSystem() = default;
    explicit ImplicitSystem(const Capacity& room);

    void clear();
    void removeForces();
    int addUnknown(const Mat3& itsMass, const Vec3& itsVelocity);
    int addHeld();
    Spring addSpring(int a, int b, const Vec3& span, const SpringConstants& spring, double dt);
};

} // namespace dtlab
