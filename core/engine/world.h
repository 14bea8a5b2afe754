#pragma once

#include "core/base/buffer.h"
#include "core/engine/cloth/cloth.h"
#include "core/engine/collision/manifold.h"
#include "core/engine/collision/signed_distance.h"
#include "core/engine/implicit/implicit_system.h"
#include "core/engine/input/hand.h"
#include "core/engine/joints/joint.h"
#include "core/engine/rigid/body.h"
#include "core/engine/rigid/spring.h"
#include "core/engine/soft/soft_body.h"

#include <cstdint>

namespace dtlab {

/// Sums over the sub-steps of one step. At rest, support equals weight.
struct StepTotals {
    double dt = 0;
    double support = 0; ///< The upward impulse of all contacts on the bodies that are awake, in N s.
    double weight = 0;  ///< m g dt, of the same bodies.
    CountedWork work;   ///< On all but the lattices' own links and tetrahedra.
};

/// A body as it was before the particles' fine steps.
struct FrozenBody {
    Vec3 x = Vec3::Zero();
    Quat q = Quat::Identity();
    Velocity velocity;
    Velocity expectedChange; ///< What all but the particles are expected to add to it in this sub-step.
};

/// Which contacts count as edges of the constraint graph.
enum class ContactEdges {
    Manifolds, ///< Those that the solver works on. Bodies that are both asleep have none.
    Pairs,     ///< All that the broad phase has found, asleep or not.
};

/// Everything that a step reads or writes. It is plain data with indices for pointers, so a copy
/// is a snapshot; and every list is sized when the world is built, so a step never allocates.
struct World {
    static constexpr int spareBodies = 16; ///< Set aside for the boxes that the user drops in.

    Settings settings;
    int substeps = 1;
    Vec3 gravity = Vec3::Zero();

    std::int64_t steps = 0;
    std::int64_t substepsTaken = 0;
    double time = 0;
    double accumulator = 0; ///< Time that frames have brought and no step has spent yet.
    double lastSubstep = 0; ///< The time between the cloth's xPrev and x; 0 before the first step.
    StepTotals lastStep;

    std::vector<Body> bodies; ///< The scene's, then the spares, and last of all the ground.
    int sceneBodies = 0;      ///< How many of them are the scene's.
    int drops = 0;            ///< How often a spare has been dropped in.
    std::vector<Spring> springs;
    std::vector<Joint> joints;
    std::vector<std::array<int, 2>> joinedPairs; ///< Bodies that a joint keeps from colliding, sorted.
    std::vector<Knot> knots;
    std::vector<Particle> particles; ///< Those of cloths and ropes, then those of soft bodies.
    int firstSoftParticle = 0;       ///< The index of the soft bodies' first particle.
    std::vector<Cloth> cloths;       ///< Ropes too.
    std::vector<SoftBody> softBodies;

    Hand hand; ///< What the user is holding with the mouse.
    LastGust gust;
    /// J. What the air has given to cloth and rope since the start, less what it has taken.
    double windWork = 0;
    double motorWork = 0;               ///< J. Likewise, of the motors.
    std::optional<action::Look> camera; ///< Where an event last put the view. It moves nothing.

    Buffer<std::array<int, 2>> pairs; ///< Bodies whose bounding boxes overlap, sorted by index.
    Buffer<Manifold> manifolds;
    Buffer<Manifold> oldManifolds; ///< The last sub-step's, for warm starting.
    double impulseStep = 0;        ///< The length of the sub-step that their impulses belong to.
    Buffer<ParticleContact> particleContacts;
    Buffer<Neighbours> clothNeighbours;
    Buffer<TautLink> tautLinks;

    // Working memory of single stages.
    int sweepAxis = 0;
    Buffer<int> sweepOrder;                        ///< The bodies in the scene, sorted along sweepAxis.
    Buffer<int> impactGroup;                       ///< The manifolds that take part in one impact.
    Buffer<int> impactJoints;                      ///< And the joints.
    std::vector<int> islandParents;                ///< For each body, its parent in a union-find forest.
    std::vector<Island> islands;                   ///< By the body that is their root.
    std::vector<SignedDistance> particleDistances; ///< From each particle to the body being tested.
    std::vector<int> supportContacts;     ///< For each particle of cloth, the contact that it lies on, or -1.
    std::vector<Rk4Body> rk4Bodies;       ///< For each body.
    std::vector<FrozenBody> frozenBodies; ///< Likewise.
    SpatialHash clothHash;
    ImplicitSystem implicitSystem;

    /// The constraint graph: calls visit(a, b) for every two bodies that something connects. Islands and
    /// waking know constraints only through this, so a new kind of constraint adds its loop here.
    template <class Visit>
    void forEachEdge(ContactEdges contacts, const Visit& visit) const
    {
        if (contacts == ContactEdges::Manifolds)
            for (const Manifold& manifold : manifolds)
                visit(manifold.a, manifold.b);
        else
            for (const auto& [a, b] : pairs)
                visit(a, b);
        for (const Spring& spring : springs)
            visit(spring.a, spring.b);
        for (const Joint& joint : joints)
            visit(joint.a, joint.b);
    }

    /// Calls `use` with each cloth, rope and soft body, as the kind that it is.
    void forEachLattice(const auto& use)
    {
        for (Cloth& cloth : cloths)
            use(cloth);
        for (SoftBody& soft : softBodies)
            use(soft);
    }

    /// Whether particles take finer steps than bodies do.
    bool isMultirate() const { return settings.clothSubsteps > 1 && !particles.empty(); }
    int groundIndex() const { return static_cast<int>(bodies.size()) - 1; }
    /// The scene's bodies, and the spares that have been dropped in.
    std::span<const Body> presentBodies() const { return std::span(bodies).first(sweepOrder.size()); }
    /// Whether the particle belongs to a cloth or a rope, rather than to a soft body.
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
    static constexpr int groundObject = -1; ///< Stands for the ground, which is none of the scene's objects.
    std::optional<int> bodyOf(int object) const;
    int objectOfBody(int body) const;
    int objectOfParticle(int particle) const;
    const Lattice* latticeOf(int object) const;

    void addParticleVelocity(int particle, const Vec3& change);
    /// How many contacts have been dropped from full buffers since the start.
    std::size_t overflows() const;
    /// A fingerprint of all positions and velocities.
    std::uint64_t hash() const;
};

World buildWorld(const Scene& scene);

} // namespace dtlab
