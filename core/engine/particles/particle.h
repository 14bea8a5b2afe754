#pragma once

#include "core/base/vectors.h"
#include "core/engine/work.h"

#include <array>
#include <vector>

namespace dtlab {

/// A point mass of a cloth, a rope or a soft body. Cloth and rope keep their motion in x - xPrev, and derive
/// v from it for contacts to work on. A soft body keeps its motion in v, and its xPrev is a copy of x.
struct Particle {
    Vec3 x = Vec3::Zero();
    double inverseMass = 0; ///< Zero where it is pinned.
    Vec3 xPrev = Vec3::Zero();
    Vec3 v = Vec3::Zero();
    Vec3 push = Vec3::Zero(); ///< A displacement out of a penetration, which adds no velocity.
};

/// Keeps two particles a distance apart, as a distance constraint or as a spring.
struct Link {
    int a = 0;
    int b = 0;
    double restLength = 0;
    double compliance = 0; ///< One over its stiffness, in metres per newton; 0 is rigid.
    double lambda = 0;     ///< XPBD's Lagrange multiplier, accumulated over the iterations of one sub-step.

    /// How much longer than its rest length it is now.
    double extension(const std::vector<Particle>& particles) const
    {
        return (particles[b].x - particles[a].x).norm() - restLength;
    }
    /// Hooke's law, at the positions where the sub-step began: the force on a. The opposite acts on b.
    Vec3 springForce(const std::vector<Particle>& particles) const
    {
        const Vec3 d = particles[b].xPrev - particles[a].xPrev;
        return (d - restLength * d.normalized()) / compliance;
    }
};

/// The indices of three particles.
using Triangle = std::array<int, 3>;

/// What cloths, ropes and soft bodies have in common: a range of the world's particles, their links, and the
/// surface mesh that collides.
struct Lattice {
    int first = 0;           ///< The index of its first particle.
    int size = 0;            ///< How many it has.
    double particleMass = 0; ///< The mean. Only in a body of tetrahedra do they differ.
    double drag = 0;         ///< 1/s: the rate at which velocity decays.
    bool hasSprings = false; ///< Its links exert forces by Hooke's law.
    bool isImplicit = false; ///< Backward Euler steps its elastic forces.
    double radius = 0;       ///< How far it keeps from bodies. At no distance, a corner would have no normal.
    double clearance = 0;    ///< How far it keeps from the ground.
    double margin = 0;       ///< How much further out than its radius its contacts are made.
    double friction = 0;
    double longestEdge = 0; ///< At rest. No edge of the surface is longer.
    std::vector<Link> links;
    std::vector<Triangle> triangles;
    std::vector<std::array<int, 2>> edges; ///< Of the surface, each once.
    CountedWork work;                      ///< On its own links or tetrahedra, in the last step.

    /// Of one of its particles, which may be pinned.
    double massOf(const Particle& particle) const
    {
        return particle.inverseMass > 0 ? 1 / particle.inverseMass : particleMass;
    }
};

/// A point of a lattice that touches a body, or may touch it within this sub-step, with the solver's
/// constraint for it. The point is a particle, or lies on an edge or in a triangle: it is given by
/// barycentric weights on one, two or three particles.
struct ParticleContact {
    int count = 1;
    std::array<int, 3> particles{};
    std::array<double, 3> weights{1, 0, 0};
    int body = 0;
    Vec3 normal = Vec3::UnitY(); ///< From the body to the lattice.
    Vec3 arm = Vec3::Zero();     ///< From the body's centre to the point.
    double separation = 0;       ///< Where negative, it is a penetration.
    double friction = 0;

    bool isKnot = false; ///< It ties a rope to the body: it can pull as well as push, and never slips.
    int backBody = -1;   ///< Where cloth is pinched: the body on its other side, which takes the impulse.
    Vec3 backArm = Vec3::Zero();

    double normalMass = 0;      ///< The effective mass along the normal.
    double tangentMass = 0;     ///< One effective mass for all tangent directions.
    double initialVelocity = 0; ///< Along the normal, before the solver ran; positive where they separate.
    double biasVelocity = 0;    ///< The least normal velocity that the solver allows.
    double normalImpulse = 0;   ///< Accumulated, on the lattice. The body gets the opposite.
    Vec3 frictionImpulse = Vec3::Zero();
    Vec3 implicitImpulse = Vec3::Zero(); ///< What solveSoftBodies has applied besides.

    bool isPinched() const { return backBody >= 0; }

    /// The position, velocity or push of the point: the weighted sum of its particles'.
    Vec3 interpolate(const std::vector<Particle>& all, Vec3 Particle::* member) const
    {
        Vec3 sum = weights[0] * (all[particles[0]].*member);
        for (int k = 1; k < count; ++k)
            sum += weights[k] * (all[particles[k]].*member);
        return sum;
    }
};

} // namespace dtlab
