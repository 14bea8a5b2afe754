#pragma once

#include "core/engine/particles/particle.h"
#include "core/engine/scene.h"

namespace dtlab {

/// Keeps a particle no further from a pin than the cloth between them is long. One pass over
/// the links carries a pull only a few particles far; a tether carries it all the way.
struct Tether {
    int particle = 0;
    int pin = 0;
    double length = 0;
};

/// A grid of particles: point (i, j) is particle first + j nx + i. A rope is a cloth one point wide.
struct Cloth : Lattice {
    int nx = 0;
    int ny = 1;
    std::array<double, 2> spacing{}; ///< At rest, along i and along j.
    ClothModel model = ClothModel::Xpbd;
    int weaveLinks = 0; ///< The first links run along the threads; the rest resist shear and bending.

    std::vector<Tether> tethers;
    double drag = 0;
    std::optional<Vec3> wind;
    double personalSpace = 0; ///< How near its particles may come to others; 0 without self-collision.

    bool isRope() const { return ny == 1; }
};

/// The last action::Gust, and when it began.
struct LastGust {
    Vec3 wind = Vec3::Zero();
    double start = 0;
};

/// Two particles of cloth that may meet within this step.
struct Neighbours {
    int a = 0;
    int b = 0;
    double distance = 0; ///< The least that they may come to.
    double friction = 0;
};

/// A hash table from cells of space to the particles in them, as linked lists.
struct CellGrid {
    struct Entry {
        int particle = 0;
        int cloth = 0;
        int next = -1;
        std::array<int, 3> cell{};
    };

    std::vector<int> heads;
    std::vector<Entry> entries;

    CellGrid() = default;
    explicit CellGrid(std::size_t particles) : heads(2 * particles), entries(particles) {}
};

} // namespace dtlab
