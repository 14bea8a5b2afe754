#pragma once

#include "core/engine/particles/particle.h"
#include "core/engine/scene.h"

namespace dtlab {

/// A long-range attachment: it keeps a particle no further from a pin than the cloth between them is long.
/// One iteration over the links carries a pull only a few particles far, but a tether carries it all the way.
struct Tether {
    int particle = 0;
    int pin = 0;
    double maxLength = 0;
};

/// A grid of particles: point (i, j) is particle first + j nx + i. A rope is a cloth one point wide.
struct Cloth : Lattice {
    int nx = 0;
    int ny = 1;
    std::array<double, 2> spacing{}; ///< At rest, along i and along j.
    ClothModel model = ClothModel::Xpbd;
    /// The first so many links run along the threads. The rest resist shear and bending.
    int structuralLinks = 0;

    std::vector<Tether> tethers;
    bool limitsStrain = false; ///< Links that XPBD leaves too long are solved again, with the contacts.
    std::vector<bool> isTaut;  ///< For each structural link, whether it is in World::tautLinks.
    std::optional<Vec3> wind;
    double selfCollisionDistance = 0; ///< How near others its particles may come; 0 for no limit.

    bool isRope() const { return ny == 1; }
};

/// A link that the cloth's own iterations have left too long, as a constraint on velocity.
struct TautLink {
    int cloth = 0;
    int link = 0;
    int a = 0; ///< Its particles.
    int b = 0;
    Vec3 direction = Vec3::Zero(); ///< From a to b.
    double mostSpeed = 0;          ///< At which its ends may part.
    double softness = 0;           ///< alphaTilde: how much faster they may part for each unit of impulse.
    double effectiveMass = 0;
    double impulse = 0; ///< Accumulated. It can only pull.
};

/// Ties the end of a rope to a body.
struct Knot {
    int particle = 0;
    int body = 0;
    Vec3 point = Vec3::Zero(); ///< In the body's own axes.
    int tether = -1; ///< The joint that carries the body's pull in place of the links; -1 if there is none.
    int hold = 0;    ///< The particle that its tether leads to.
};

/// The last action::Gust, and when it began.
struct LastGust {
    Vec3 wind = Vec3::Zero();
    double start = 0;
};

/// Two particles of cloth that may collide within this step.
struct Neighbours {
    int a = 0;
    int b = 0;
    double minDistance = 0;
    double friction = 0;
};

/// A hash table from the cells of a uniform grid to the particles in them. Each bucket is a linked list.
struct SpatialHash {
    struct Entry {
        int particle = 0;
        int cloth = 0;
        int next = -1; ///< The next entry in the same bucket, or -1.
        std::array<int, 3> cell{};
    };

    std::vector<int> buckets; ///< The first entry of each. With two for each particle, few cells collide.
    std::vector<Entry> entries;

    SpatialHash() = default;
    explicit SpatialHash(std::size_t particles) : buckets(2 * particles), entries(particles) {}
};

} // namespace dtlab
