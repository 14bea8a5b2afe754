#include "core/engine/rigid/sleep.h"

#include <algorithm>
#include <numeric>

namespace dtlab {
namespace {

/// m/s. Slower than this, a body counts as resting.
constexpr double sleepSpeed = 0.05;
/// s. Long enough that a body at the top of a throw or a swing does not fall asleep there.
constexpr double timeToSleep = 0.5;

/// Whether the body's linear speed, plus the speed that its rotation gives a face, is below sleepSpeed.
bool isResting(const Body& body)
{
    return body.velocity.v.norm() + body.velocity.w.norm() * body.halfSize.maxCoeff() < sleepSpeed;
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
        world.bodies[i].anchored = world.gravity.isZero(0); // Without gravity, nothing needs holding up.
        if (world.bodies[i].moves())
            world.bodies[i].island = findRoot(parents, i);
    }
    world.forEachEdge(ContactEdges::Manifolds, [&](int a, int b) {
        if (world.bodies[a].moves() != world.bodies[b].moves())
            world.bodies[findRoot(parents, world.bodies[a].moves() ? a : b)].anchored = true;
    });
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

/// An island is a group of bodies that constraints connect. Once all of them have rested for timeToSleep,
/// it falls asleep: its velocities are zeroed, and the solver skips it until something wakes it.
///
/// An island that lies only on cloth or on a soft body stays awake. Its support could sag or slip away,
/// and leave it asleep in the air.
void putIslandsToSleep(World& world, const StepInput& input)
{
    if (!world.settings.sleep)
        return;
    findIslands(world);

    // Each body now knows its island, so a root's entry in the forest is free to hold this mark.
    constexpr int staysAwake = -1;
    std::vector<int>& marks = world.islandParents;
    for (Body& body : world.bodies) {
        if (!body.moves())
            continue;
        body.restTime = isResting(body) ? body.restTime + input.dt : 0;
        if (body.restTime < timeToSleep || !world.bodies[body.island].anchored)
            marks[body.island] = staysAwake;
    }

    for (Body& body : world.bodies) {
        if (body.moves() && marks[body.island] != staysAwake) {
            body.asleep = true;
            body.velocity = {};
            body.updateDerived();
        }
    }
}

/// An island is a group of bodies that touch, and that sleep and wake together. One is woken when a body that
/// is in motion comes near it, or when cloth or a soft body is about to hit it. This runs before the
/// manifolds are made, so the island takes part in the collision.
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
