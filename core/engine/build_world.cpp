#include "core/engine/cloth/weave.h"
#include "core/engine/soft/mould.h"
#include "core/engine/world.h"

#include <algorithm>

namespace dtlab {
namespace {

void addBodies(const Scene& scene, World& world)
{
    for (const BodySpec& spec : scene.bodies)
        world.bodies.push_back(makeBody(spec));
    world.sceneBodies = static_cast<int>(scene.bodies.size());
    world.bodies.insert(world.bodies.end(), World::spareBodies, {.fixed = true});
    world.bodies.push_back(
        {.shape = Shape::Ground, .friction = scene.settings.groundFriction, .fixed = true});
}

void addParticles(const Scene& scene, World& world)
{
    for (const ClothSpec& spec : scene.cloths)
        world.cloths.push_back(weave(spec, world.particles));
    for (const RopeSpec& spec : scene.ropes)
        world.cloths.push_back(weave(spec, world.particles));
    world.firstSoftParticle = static_cast<int>(world.particles.size());
    for (const SoftSpec& spec : scene.softs)
        world.softBodies.push_back(mould(spec, world.particles));
}

/// The sweep passes over most pairs if it runs the way that the bodies are most spread out.
void startSweep(World& world)
{
    Eigen::AlignedBox3d centres(Vec3::Zero());
    world.sweepOrder = Buffer<int>(world.bodies.size());
    for (int i = 0; i < world.sceneBodies; ++i) {
        world.sweepOrder.push(i);
        centres.extend(world.bodies[i].x);
    }
    world.sweepAxis = centres.sizes().z() > centres.sizes().x() ? 2 : 0; // Not y: things fall.
    std::ranges::stable_sort(world.sweepOrder, {}, [&](int i) { return world.bodies[i].x[world.sweepAxis]; });
}

void reserveRoom(World& world)
{
    const std::size_t bodies = world.bodies.size();
    const std::size_t particles = world.particles.size();
    // A box in a solid block has 26 neighbours, and each pair counts once.
    const std::size_t mostPairs = world.settings.mostPairs.value_or(16 * bodies);
    world.pairs = Buffer<std::array<int, 2>>(mostPairs);
    world.manifolds = world.oldManifolds = Buffer<Manifold>(mostPairs);
    world.particleContacts = Buffer<ParticleContact>(particles == 0 ? 0 : 8 * particles + 32 * bodies);
    world.islandParents.resize(bodies);
    world.particleSurfaces.resize(particles);
    world.backings.resize(world.firstSoftParticle);
    world.hand.patch = Buffer<int>(particles);

    std::size_t selfColliding = 0;
    for (const Cloth& cloth : world.cloths)
        selfColliding += cloth.personalSpace > 0 ? cloth.size : 0;
    world.clothNeighbours = Buffer<Neighbours>(48 * selfColliding);
    world.clothGrid = CellGrid(selfColliding);
    if (!world.softBodies.empty())
        world.softSystem = SoftSystem(world.softBodies, bodies, world.particleContacts.capacity());
}

} // namespace

World buildWorld(const Scene& scene)
{
    World world{.settings = scene.settings,
                .substeps = scene.substeps(),
                .gravity = {0, -scene.settings.gravity, 0},
                .springs = scene.springs};
    addBodies(scene, world);
    addParticles(scene, world);
    startSweep(world);
    reserveRoom(world);
    return world;
}

} // namespace dtlab
