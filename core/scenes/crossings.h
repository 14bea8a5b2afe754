#pragma once

#include "core/engine/world.h"

namespace dtlab {

/// Finds objects that have gone into or through each other. It trusts no contact, since a missing one is what
/// it looks for. It follows points instead: the centre of each body, and some particles of everything else.
class Crossings {
public:
    explicit Crossings(const World& start);

    /// Two objects of which the first has entered the second since the last call, if there are any.
    std::optional<std::array<int, 2>> next(const World& world);

private:
    /// A point's path over one step.
    struct Path {
        int object = 0;
        Vec3 from;
        Vec3 to;
    };
    struct Placement {
        Vec3 x;
        Quat q;
    };

    void remember(const World& world);
    std::vector<Path> pathsIn(const World& world) const;
    static bool entersBody(const Path& path, const Body& body, const Placement& before);
    bool crossesSurface(const Path& path, const World& world, const Lattice& lattice) const;

    std::vector<Placement> bodies_;
    std::vector<Vec3> particles_;
    int drops_ = 0;
};

} // namespace dtlab
