#pragma once

#include "core/base/vectors.h"

#include <array>
#include <optional>
#include <vector>

namespace dtlab {

/// A point of cloth. Its motion is x - xPrev; v is derived from that, for contacts to work on.
struct Particle {
    Vec3 x = Vec3::Zero();
    double inverseMass = 0; ///< Zero where it is pinned.
    Vec3 xPrev = Vec3::Zero();
    Vec3 v = Vec3::Zero();
    Vec3 push = Vec3::Zero(); ///< A move out of an overlap, which leaves no velocity behind.
};

/// Keeps two particles a distance apart.
struct Link {
    int a = 0;
    int b = 0;
    double length = 0;
    double compliance = 0; ///< Metres per newton; 0 does not give at all.
    double lambda = 0;     ///< XPBD's multiplier, summed over the passes of one sub-step.
};

/// Keeps a particle no further from a pin than the cloth between them is long. One pass over
/// the links carries a pull only a few particles far; a tether carries it all the way.
struct Tether {
    int particle = 0;
    int pin = 0;
    double length = 0;
};

using Triangle = std::array<int, 3>;

/// A grid of particles. Point (i, j) is particle first + j nx + i.
struct Cloth {
    int first = 0;
    int nx = 0;
    int ny = 0;
    double particleMass = 0;
    double radius = 0; ///< Half its thickness.
    double friction = 0;
    double drag = 0;
    double longestEdge = 0;
    std::optional<Vec3> wind;
    std::vector<Link> links;
    int weaveLinks = 0; ///< The first links run along the weave; the rest resist shear and bending.
    std::vector<Tether> tethers;
    std::vector<Triangle> triangles;
    std::vector<std::array<int, 2>> edges; ///< Of the triangles, each once.

    int size() const { return nx * ny; }
};

/// A point of the cloth, given by weights on one, two or three particles, that touches a body
/// or may touch it within this sub-step.
struct ClothContact {
    int count = 1;
    std::array<int, 3> particles{};
    std::array<double, 3> weights{1, 0, 0};
    int body = 0;
    Vec3 normal = Vec3::UnitY(); ///< From the body to the cloth.
    Vec3 arm = Vec3::Zero();     ///< From the body's centre to the point.
    double gap = 0;
    double friction = 0;

    double normalMass = 0;
    double slideMass = 0;
    double leastSpeed = 0;
    double impulse = 0;
    Vec3 frictionImpulse = Vec3::Zero();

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
