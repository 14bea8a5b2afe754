#pragma once

#include "core/base/vectors.h"

#include <array>
#include <vector>

namespace dtlab {

/// A point of a cloth, a rope or a soft body. In cloth and rope its motion is x - xPrev, and v is
/// derived from that for contacts to work on. In a soft body it is v, and xPrev follows x.
struct Particle {
    Vec3 x = Vec3::Zero();
    double inverseMass = 0; ///< Zero where it is pinned.
    Vec3 xPrev = Vec3::Zero();
    Vec3 v = Vec3::Zero();
    Vec3 push = Vec3::Zero(); ///< A move out of an overlap, which leaves no velocity behind.
};

/// Keeps two particles a distance apart, as a constraint or as a spring.
struct Link {
    int a = 0;
    int b = 0;
    double length = 0;
    double compliance = 0; ///< One over its stiffness, in metres per newton; 0 does not give at all.
    double lambda = 0;     ///< XPBD's multiplier, summed over the passes of one sub-step.

    /// Hooke's law: the force on a, where the sub-step began. The opposite acts on b.
    Vec3 springForce(const std::vector<Particle>& particles) const
    {
        const Vec3 apart = particles[b].xPrev - particles[a].xPrev;
        return (apart - length * apart.normalized()) / compliance;
    }
};

using Triangle = std::array<int, 3>;

/// A run of the world's particles, with their links and the surface that they span.
struct Lattice {
    int first = 0;
    int size = 0;
    double particleMass = 0;
    double radius = 0;    ///< How far it keeps from bodies. At no distance, a corner would have no normal.
    double clearance = 0; ///< How far it keeps from the ground.
    double margin = 0;    ///< How much further ahead its contacts are opened.
    double friction = 0;
    double longestEdge = 0;
    std::vector<Link> links;
    std::vector<Triangle> triangles;
    std::vector<std::array<int, 2>> edges; ///< Of the surface, each once.
};

/// A point of a lattice, given by weights on one, two or three particles, that touches a body
/// or may touch it within this sub-step.
struct ParticleContact {
    int count = 1;
    std::array<int, 3> particles{};
    std::array<double, 3> weights{1, 0, 0};
    int body = 0;
    Vec3 normal = Vec3::UnitY(); ///< From the body to the lattice.
    Vec3 arm = Vec3::Zero();     ///< From the body's centre to the point.
    double gap = 0;
    double friction = 0;

    int behind = -1; ///< Where cloth is pinched: the body on its other side, which takes the impulse instead.
    Vec3 behindArm = Vec3::Zero();

    double normalMass = 0;
    double slideMass = 0;
    double arrivalSpeed = 0; ///< At which they parted before the solver ran.
    double leastSpeed = 0;   ///< What the solver must reach.
    double impulse = 0;
    Vec3 frictionImpulse = Vec3::Zero();
    Vec3 implicitImpulse = Vec3::Zero(); ///< What a soft body's own solve has applied besides.

    bool isPinched() const { return behind >= 0; }

    /// The position, velocity or push of the point: that of its particles, weighted.
    Vec3 blend(const std::vector<Particle>& all, Vec3 Particle::* member) const
    {
        Vec3 sum = weights[0] * (all[particles[0]].*member);
        for (int k = 1; k < count; ++k)
            sum += weights[k] * (all[particles[k]].*member);
        return sum;
    }
};

} // namespace dtlab
