#include "core/engine/cloth/knots.h"
#include "core/engine/cloth/make_cloth.h"
#include "core/engine/soft/make_soft_body.h"
#include "core/engine/world.h"

#include <algorithm>

namespace dtlab {
namespace {

/// The scene's bodies, then the spares, then the ground.
void addBodies(const Scene& scene, World& world)
{
    const std::vector<BodyIntegrator> integrators = integratorsOf(scene);
    for (std::size_t i = 0; i < scene.bodies.size(); ++i)
        world.bodies.emplace_back(makeBody(scene.bodies[i])).integrator = integrators[i];
    world.sceneBodies = static_cast<int>(scene.bodies.size());
    world.bodies.insert(world.bodies.end(), World::spareBodies, {.fixed = true});
    world.bodies.push_back(
        {.shape = Shape::Ground, .friction = scene.settings.groundFriction, .fixed = true});
}

/// Cloths, then ropes, then soft bodies.
void addParticles(const Scene& scene, World& world)
{
    for (const ClothSpec& spec : scene.cloths)
        world.cloths.push_back(makeCloth(spec, world.particles));
    for (const RopeSpec& spec : scene.ropes) {
        world.cloths.push_back(makeRope(scene, spec, world.particles));
        addKnots(spec, world.cloths.back(), world);
    }
    world.firstSoftParticle = static_cast<int>(world.particles.size());
    for (const SoftSpec& spec : scene.softs)
        world.softBodies.push_back(makeSoftBody(spec, world.particles));
}

/// Springs and joints. One that leads to no other body ends on the ground, which is as fixed as the world.
void addAttachments(const Scene& scene, World& world)
{
    for (const SpringSpec& spec : scene.springs)
        world.springs.push_back({.a = spec.body,
                                 .b = spec.other.value_or(world.groundIndex()),
                                 .anchor = spec.other ? Vec3::Zero() : spec.anchor,
                                 .stiffness = spec.stiffness,
                                 .length = spec.length,
                                 .damping = spec.damping});
    for (const JointSpec& spec : scene.joints) {
        world.joints.push_back(makeJoint(spec, endsOf(scene, spec), world.bodies));
        if (spec.b && !spec.collide)
            world.joinedPairs.push_back({std::min(spec.a, *spec.b), std::max(spec.a, *spec.b)});
    }
    std::ranges::sort(world.joinedPairs);
    world.forEachEdge(ContactEdges::Manifolds,
                      [&](int a, int b) { world.bodies[a].isAttached = world.bodies[b].isAttached = true; });
}

/// Sweep and prune skips most pairs if it runs along the axis on which the bodies are most spread out. That
/// is x or z, but never y, because falling things end up at the same height.
void startSweep(World& world)
{
    Eigen::AlignedBox3d centres(Vec3::Zero());
    world.sweepOrder = Buffer<int>(world.bodies.size());
    for (int i = 0; i < world.sceneBodies; ++i) {
        world.sweepOrder.push(i);
        centres.extend(world.bodies[i].x);
    }
    world.sweepAxis = centres.sizes().z() > centres.sizes().x() ? 2 : 0;
    std::ranges::stable_sort(world.sweepOrder, {}, [&](int i) { return world.bodies[i].x[world.sweepAxis]; });
}

/// Gives every buffer its capacity, so that no step has to allocate.
void allocateBuffers(World& world)
{
    constexpr std::size_t pairsPerBody = 16;          // A packed box has 26 neighbours, so 13 pairs.
    constexpr std::size_t contactsPerParticle = 8;    // Itself and three edges, on both sides of a pinch.
    constexpr std::size_t contactsPerBody = 32;       // Its corners against triangles.
    constexpr std::size_t neighboursPerParticle = 48; // Several folds of cloth within the search radius.
    constexpr std::size_t mostTautLinks = 2000;       // It bounds the cost of strain limiting.
    const std::size_t bodies = world.bodies.size();
    const std::size_t particles = world.particles.size();
    const std::size_t maxPairs = world.settings.mostPairs.value_or(pairsPerBody * bodies);
    world.pairs = Buffer<std::array<int, 2>>(maxPairs);
    world.manifolds = world.oldManifolds = Buffer<Manifold>(maxPairs);
    world.impactGroup = Buffer<int>(maxPairs);
    world.impactJoints = Buffer<int>(world.joints.size());
    if (std::ranges::count(world.bodies, BodyIntegrator::Rk4, &Body::integrator) > 0)
        world.rk4Bodies.resize(bodies);
    if (world.isMultirate())
        world.frozenBodies.resize(bodies);
    world.particleContacts = Buffer<ParticleContact>(
        particles == 0 ? 0 : contactsPerParticle * particles + contactsPerBody * bodies);
    world.islandParents.resize(bodies);
    world.islands.resize(bodies);
    world.particleDistances.resize(particles);
    world.supportContacts.resize(world.firstSoftParticle);
    world.hand.particles = Buffer<int>(particles);

    std::size_t selfColliding = 0;
    std::size_t limitedLinks = 0;
    for (const Cloth& cloth : world.cloths) {
        selfColliding += cloth.selfCollisionDistance > 0 ? cloth.size : 0;
        limitedLinks += cloth.limitsStrain ? cloth.structuralLinks : 0;
    }
    world.tautLinks = Buffer<TautLink>(std::min(limitedLinks, mostTautLinks));
    world.clothNeighbours = Buffer<Neighbours>(neighboursPerParticle * selfColliding);
    world.clothHash = SpatialHash(selfColliding);

    ImplicitSystem::Capacity room{.bodies = bodies, .springs = world.springs.size()};
    world.forEachLattice([&](const Lattice& lattice) {
        if (!lattice.isImplicit)
            return;
        room.particles = particles;
        room.contacts = world.particleContacts.capacity();
        (lattice.hasSprings ? room.springs : room.blocks) += lattice.links.size();
    });
    world.implicitSystem = ImplicitSystem(room);
}

} // namespace

/// The world at time 0.
World buildWorld(const Scene& scene)
{
    World world{
        .settings = scene.settings, .substeps = scene.substeps(), .gravity = {0, -scene.settings.gravity, 0}};
    addBodies(scene, world);
    addAttachments(scene, world);
    addParticles(scene, world);
    startSweep(world);
    allocateBuffers(world);
    return world;
}

} // namespace dtlab
