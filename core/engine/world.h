#pragma once

#include "core/engine/cloth/cloth.h"
#include "core/engine/collision/manifold.h"
#include "core/engine/collision/surface.h"
#include "core/engine/input/hand.h"
#include "core/engine/rigid/body.h"
#include "core/engine/soft/soft_body.h"

#include <cstdint>

namespace dtlab {

/// What one step added up, over its sub-steps.
struct StepTally {
    double dt = 0;
    double support = 0; ///< The upward impulse of all contacts on the bodies that are awake.
    double weight = 0;  ///< m g dt, of the same bodies.
};

/// Everything that a step reads or writes. It is plain data with indices for pointers, so a copy
/// is a snapshot; and every list is sized when the world is built, so a step never allocates.
struct World {
    static constexpr int spareBodies = 16;

    Settings settings;
    int substeps = 1;
    Vec3 gravity = Vec3::Zero();

    std::int64_t steps = 0;
    std::int64_t substepsTaken = 0;
    double time = 0;
    double timeOwed = 0;    ///< Frames have brought it, and no step has spent it yet.
    double lastSubstep = 0; ///< The time between the cloth's xPrev and x; 0 before the first step.
    StepTally lastStep;

    std::vector<Body> bodies; ///< The scene's, then the spares, and last of all the ground.
    int sceneBodies = 0;
    int drops = 0; ///< How often a spare has been dropped in.
    std::vector<SpringSpec> springs;
    std::vector<Particle> particles; ///< Those of cloths and ropes, then those of soft bodies.
    int firstSoftParticle = 0;
    std::vector<Cloth> cloths; ///< Ropes too.
    std::vector<SoftBody> softBodies;

    Hand hand;
    LastGust gust;
    std::optional<action::Look> camera;

    Buffer<std::array<int, 2>> pairs; ///< Bodies whose bounds overlap, in order.
    Buffer<Manifold> manifolds;
    Buffer<Manifold> oldManifolds; ///< The last sub-step's.
    Buffer<ParticleContact> particleContacts;
    Buffer<Neighbours> clothNeighbours;

    // Working room.
    int sweepAxis = 0;
    Buffer<int> sweepOrder;
    std::vector<int> islandParents;
    std::vector<Surface> particleSurfaces;
    std::vector<int> backings; ///< For each particle of cloth, the contact that it lies on.
    CellGrid clothGrid;
    SoftSystem softSystem;

    int groundIndex() const { return static_cast<int>(bodies.size()) - 1; }
    /// The scene's, and the spares that have been dropped in.
    std::span<const Body> presentBodies() const { return std::span(bodies).first(sweepOrder.size()); }
    /// Of a cloth or a rope, rather than of a soft body.
    bool isCloth(int particle) const { return particle < firstSoftParticle; }
    std::span<Particle> clothParticles() { return std::span(particles).first(firstSoftParticle); }
    std::span<Particle> particlesOf(const Lattice& lattice)
    {
        return std::span(particles).subspan(lattice.first, lattice.size);
    }
    std::span<const Particle> particlesOf(const Lattice& lattice) const
    {
        return std::span(particles).subspan(lattice.first, lattice.size);
    }

    // Objects are numbered as in Scene. Each is either a body or a lattice.
    int objectCount() const
    {
        return static_cast<int>(sweepOrder.size() + cloths.size() + softBodies.size());
    }
    std::optional<int> bodyOf(int object) const;
    const Lattice* latticeOf(int object) const;

    /// Changes a particle's velocity, in whichever way its integrator keeps that.
    void nudge(int particle, const Vec3& change);
    /// How many contacts have found no room, ever.
    std::size_t overflows() const;
    /// Of all positions and velocities.
    std::uint64_t hash() const;
};

World buildWorld(const Scene& scene);

} // namespace dtlab
