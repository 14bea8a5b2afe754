#pragma once

#include "core/base/buffer.h"
#include "core/engine/cloth/cloth.h"
#include "core/engine/collision/manifold.h"
#include "core/engine/collision/surface.h"
#include "core/engine/rigid/body.h"

#include <cstdint>

namespace dtlab {

/// Everything that a step reads or writes. It is plain data with indices for pointers, so a copy
/// is a snapshot; and every list is sized when the world is built, so a step never allocates.
struct World {
    Settings settings;
    int substeps = 1;
    Vec3 gravity = Vec3::Zero();

    std::int64_t steps = 0;
    double time = 0;
    double lastSubstep = 0; ///< The time between every particle's xPrev and x; 0 before the first step.

    std::vector<Body> bodies; ///< The scene's, and last of all the ground.
    std::vector<SpringSpec> springs;
    std::vector<Particle> particles;
    std::vector<Cloth> cloths;

    Buffer<std::array<int, 2>> pairs; ///< Bodies whose bounds overlap, in order.
    Buffer<Manifold> manifolds;
    Buffer<Manifold> oldManifolds; ///< The last sub-step's.
    Buffer<ClothContact> clothContacts;

    // Working room.
    std::vector<int> sweepOrder;
    std::vector<int> islandParents;
    std::vector<Surface> particleSurfaces;

    int groundIndex() const { return static_cast<int>(bodies.size()) - 1; }
    std::span<Particle> particlesOf(const Cloth& cloth)
    {
        return std::span(particles).subspan(cloth.first, cloth.size());
    }
    std::span<const Particle> particlesOf(const Cloth& cloth) const
    {
        return std::span(particles).subspan(cloth.first, cloth.size());
    }
    /// How many contacts have found no room, ever.
    std::size_t overflows() const
    {
        return pairs.dropped() + manifolds.dropped() + oldManifolds.dropped() + clothContacts.dropped();
    }
};

World buildWorld(const Scene& scene);

} // namespace dtlab
