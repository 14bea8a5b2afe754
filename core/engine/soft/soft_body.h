#pragma once

#include "core/base/buffer.h"
#include "core/engine/particles/particle.h"
#include "core/engine/scene.h"

namespace dtlab {

/// A block of springs: point (i, j, k) is particle first + (k ny + j) nx + i.
struct SoftBody : Lattice {
    std::array<int, 3> points{};
    SoftIntegrator integrator = SoftIntegrator::BackwardEuler;
};

/// The linear system of one backward Euler step, and room to solve it in. Its unknowns are the new
/// velocities: one for each particle of a soft body, then v and w of each body that they touch.
struct SoftSystem {
    using Vectors = std::vector<Vec3>;

    /// dt^2 times a spring's stiffness: `across` in every direction, and `along` more along its line.
    struct Spring {
        int a = 0;
        int b = 0;
        Vec3 direction = Vec3::Zero();
        double along = 0;
        double across = 0;

        Vec3 times(const Vec3& change) const
        {
            return across * change + along * direction.dot(change) * direction;
        }
    };

    /// A contact answers its relative velocity u with the impulse `offset - weight u`.
    struct Contact {

        ParticleContact touch;     ///< Its particles are numbered as unknowns.
        int index = -1;            ///< In World::particleContacts; -1 for one between bodies.
        int body = -1;             ///< The unknown that is its body's v; -1 where that cannot be moved.
        Vec3 given = Vec3::Zero(); ///< The part of its relative velocity that no unknown accounts for.
        double damping = 0;
        bool presses = false;
        double grip = 0; ///< Its weight along the surface, as a share of that across: 1 where it sticks.
        Mat3 weight = Mat3::Zero();
        Vec3 offset = Vec3::Zero();

        Vec3 relativeVelocity(const Vectors& velocities) const
        {
            Vec3 relative = Vec3::Zero();
            for (int k = 0; k < touch.count; ++k)
                relative += touch.weights[k] * velocities[touch.particles[k]];
            if (body >= 0)
                relative -= velocities[body] + velocities[body + 1].cross(touch.arm);
            return relative;
        }
    };

    int unknowns = 0;
    Buffer<Spring> springs;
    Buffer<Contact> contacts;
    std::vector<int> unknownOfBody;
    std::vector<Mat3> mass;
    std::vector<Mat3> stiffness; ///< The blocks on the diagonal, of mass and springs together.
    std::vector<Mat3> preconditioner;
    std::vector<double> lightness; ///< Turns a residual into an error of velocity, at worst.
    Vectors momentum;              ///< M v + dt f
    Vectors start;                 ///< v
    Vectors velocity;
    Vectors lastChange; ///< What the last solve added to each particle's velocity.
    Vectors residual;
    Vectors scaledResidual;
    Vectors direction;
    Vectors product;

    SoftSystem() = default;
    SoftSystem(const std::vector<SoftBody>& softBodies, std::size_t bodies, std::size_t mostContacts);
};

} // namespace dtlab
