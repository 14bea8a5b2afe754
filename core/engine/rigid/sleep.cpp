#include "core/engine/rigid/sleep.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace dtlab {
namespace {

/// s. How long a whole island must have rested.
constexpr double timeToSleep = 0.5;

/// Whether the body's linear speed, plus the speed that its rotation gives a face, is below sleepSpeed.
bool isResting(const Body& body, double sleepSpeed)
{
    return body.velocity.v.norm() + body.velocity.w.norm() * body.halfSize.maxCoeff() < sleepSpeed;
}

/// To be slow is not enough. A weight at the end of its swing is slow, and so is a box that has begun to
/// topple, but the forces on them are not in balance, and will speed them up. So an island falls asleep only
///
/// - just after a peak of its kinetic energy, where the forces are in balance and it is at its fastest;
/// - or when it hardly moves, and hardly speeds up. Constraints are solved roughly, so they get more leeway.
bool isInBalance(const Island& island, double sleepSpeed, double dt)
{
    constexpr double stillIfConstrained = 0.2; // Of sleepSpeed.
    constexpr double stillIfFree = 0.001;      // Likewise.
    const double stillSpeed = sleepSpeed * (island.hasConstraints ? stillIfConstrained : stillIfFree);
    constexpr double stillTime = 1; // s. It may gain stillSpeed in this time.
    const auto speedAt = [&](int age) { return std::sqrt(2 * island.recentEnergy[age] / island.mass); };
    const double now = speedAt(0);
    const double before = speedAt(1);
    const double earlier = speedAt(2);
    const double change = std::max(std::abs(now - before), std::abs(before - earlier));
    const bool isStill = now < stillSpeed && change / dt < stillSpeed / stillTime;
    const bool hasPeaked = island.hasConstraints && earlier < before && before > now;
    return isStill || hasPeaked;
}

/// The "find" of union-find: the root of the body's tree, which stands for its island. The path is halved
/// on the way, so that the next search is shorter.
int findRoot(std::vector<int>& parents, int body)
{
    while (parents[body] != body)
        body = parents[body] = parents[parents[body]];
    return body;
}

/// Islands are the connected components of the constraint graph. A body that is fixed or asleep does not
/// join two islands, or everything on the ground would be one. It anchors them instead.
void findIslands(World& world)
{
    std::vector<int>& parents = world.islandParents;
    std::iota(parents.begin(), parents.end(), 0);
    world.forEachEdge(ContactEdges::Manifolds, [&](int a, int b) {
        if (world.bodies[a].moves() && world.bodies[b].moves())
            parents[findRoot(parents, a)] = findRoot(parents, b);
    });
    for (int i = 0; i < std::ssize(world.bodies); ++i) {
        // Without gravity, nothing needs holding up.
        world.islands[i] = {.anchored = world.gravity.isZero(0)};
        if (world.bodies[i].moves())
            world.bodies[i].island = findRoot(parents, i);
    }
    world.forEachEdge(ContactEdges::Manifolds, [&](int a, int b) {
        if (world.bodies[a].moves() != world.bodies[b].moves())
            world.islands[findRoot(parents, world.bodies[a].moves() ? a : b)].anchored = true;
    });
}

/// Marks the islands that have constraints, and those that must stay awake however slow they are: a motor
/// that has not stalled will go on turning, and a rope never sleeps and may pull at any time.
void noteConstraintsOnIslands(World& world)
{
    const auto note = [&](int body, bool keepsAwake) {
        if (!world.bodies[body].moves())
            return;
        Island& island = world.islands[world.bodies[body].island];
        island.hasConstraints = true;
        island.rested = island.rested && !keepsAwake;
    };
    for (const Manifold& manifold : world.manifolds)
        for (const int body : manifold.bodies())
            note(body, false);
    for (const Joint& joint : world.joints)
        for (const int body : {joint.a, joint.b})
            note(body, joint.isDriving());
    for (const Knot& knot : world.knots)
        note(knot.body, true);
}

} // namespace

/// Restarts the body's rest time and, if it is asleep, wakes its whole island.
void wake(World& world, Body& body)
{
    body.restTime = 0;
    if (!body.asleep)
        return;
    const int island = body.island;
    for (Body& other : world.bodies) {
        if (other.asleep && other.island == island) {
            other.asleep = false;
            other.restTime = 0;
            other.updateDerived();
        }
    }
}

/// An island is a group of bodies that constraints connect. Once all of them have been slow for timeToSleep,
/// and its forces are in balance, it falls asleep: its velocities are zeroed, and the solver skips it until
/// something wakes it.
///
/// An island that lies only on cloth or on a soft body stays awake. Its support could sag or slip away,
/// and leave it asleep in the air.
void putIslandsToSleep(World& world, const StepInput& input)
{
    if (!world.settings.sleep)
        return;
    findIslands(world);

    noteConstraintsOnIslands(world);
    for (Body& body : world.bodies) {
        if (!body.moves())
            continue;
        body.restTime = isResting(body, world.settings.sleepSpeed) ? body.restTime + input.dt : 0;
        body.recentEnergy = {body.kineticEnergy(), body.recentEnergy[0], body.recentEnergy[1]};
        Island& island = world.islands[body.island];
        island.rested = island.rested && body.restTime >= timeToSleep;
        island.mass += body.mass;
        std::ranges::transform(island.recentEnergy, body.recentEnergy, island.recentEnergy.begin(),
                               std::plus());
    }

    for (Body& body : world.bodies) {
        const Island& island = world.islands[body.island];
        if (body.moves() && island.anchored && island.rested &&
            isInBalance(island, world.settings.sleepSpeed, input.dt)) {
            body.asleep = true;
            body.velocity = {};
            body.updateDerived();
        }
    }
}

/// An island is a group of bodies that touch or are joined, and that sleep and wake together. One is woken
/// when a body that is in motion comes near it, or when cloth or a soft body is about to hit it. This runs
/// before the manifolds are made, so the island takes part in the collision.
void wakeIslands(World& world, const StepInput& input)
{
    const auto isInMotion = [](const Body& body) { return body.moves() && body.restTime == 0; };
    world.forEachEdge(ContactEdges::Pairs, [&](int a, int b) {
        if (world.bodies[a].asleep && isInMotion(world.bodies[b]))
            wake(world, world.bodies[a]);
        else if (world.bodies[b].asleep && isInMotion(world.bodies[a]))
            wake(world, world.bodies[b]);
    });

    if (world.settings.coupling == Coupling::OneWay)
        return;
    // Cloth that merely lies on a body moves at about g dt before the solver stops it. Only what is clearly
    // faster than that is an impact.
    constexpr double impactSpeed = 0.4; // m/s
    const double wakingSpeed = impactSpeed + 2 * input.dt * world.gravity.norm();
    for (const ParticleContact& contact : world.particleContacts) {
        if (!world.bodies[contact.body].asleep)
            continue;
        const Vec3 velocity = contact.interpolate(world.particles, &Particle::v);
        const bool willTouch = -contact.normal.dot(velocity) * input.dt > contact.separation;
        if (willTouch && velocity.norm() > wakingSpeed)
            wake(world, world.bodies[contact.body]);
    }
}

} // namespace dtlab
