#include "core/engine/rigid/sleep.h"

#include <algorithm>
#include <numeric>

namespace dtlab {
namespace {

constexpr double quietSpeed = 0.05; // m/s
constexpr double secondsToSleep = 0.5;
// Cloth that lies on a body presses on it by about g dt. Only something this much faster is a blow.
constexpr double wakingSpeed = 0.4;

/// Whether no point of the body is moving noticeably.
bool isQuiet(const Body& body)
{
    return body.velocity.v.norm() + body.velocity.w.norm() * body.halfSize.maxCoeff() < quietSpeed;
}

int islandOf(std::vector<int>& parents, int body)
{
    while (parents[body] != body)
        body = parents[body] = parents[parents[body]];
    return body;
}

/// Joins the bodies that touch, and notes which of the islands stand on something firm.
void findIslands(World& world)
{
    std::vector<int>& parents = world.islandParents;
    std::iota(parents.begin(), parents.end(), 0);
    for (const Manifold& manifold : world.manifolds)
        if (world.bodies[manifold.a].moves() && world.bodies[manifold.b].moves())
            parents[islandOf(parents, manifold.a)] = islandOf(parents, manifold.b);
    for (int i = 0; i < std::ssize(world.bodies); ++i) {
        world.bodies[i].anchored = world.gravity.isZero(0);
        if (world.bodies[i].moves())
            world.bodies[i].island = islandOf(parents, i);
    }

    for (const Manifold& manifold : world.manifolds)
        if (world.bodies[manifold.a].moves() != world.bodies[manifold.b].moves())
            for (const int body : manifold.bodies())
                world.bodies[islandOf(parents, body)].anchored = true;
    for (const SpringSpec& spring : world.springs)
        world.bodies[islandOf(parents, spring.body)].anchored = true;
}

} // namespace

void wake(World& world, Body& body)
{
    body.quietFor = 0;
    if (!body.asleep)
        return;
    const int island = body.island;
    for (Body& other : world.bodies) {
        if (other.asleep && other.island == island) {
            other.asleep = false;
            other.quietFor = 0;
            other.refresh();
        }
    }
}

void sleepQuietIslands(World& world, const StepInput& input)
{
    if (!world.settings.sleep)
        return;
    findIslands(world);

    // One restless member keeps its whole island awake. So does lying on cloth alone, which
    // could sag or slip away and leave the island asleep in the air.
    constexpr int restless = -1;
    std::vector<int>& parents = world.islandParents;
    for (Body& body : world.bodies) {
        if (!body.moves())
            continue;
        body.quietFor = isQuiet(body) ? body.quietFor + input.dt : 0;
        if (body.quietFor < secondsToSleep || !world.bodies[body.island].anchored)
            parents[body.island] = restless;
    }

    for (Body& body : world.bodies) {
        if (body.moves() && parents[body.island] != restless) {
            body.asleep = true;
            body.velocity = {};
            body.refresh();
        }
    }
}

void wakeTouchedIslands(World& world, const StepInput& input)
{
    const auto disturbs = [](const Body& body) { return body.moves() && body.quietFor == 0; };
    for (const auto& [a, b] : world.pairs) {
        if (world.bodies[a].asleep && disturbs(world.bodies[b]))
            wake(world, world.bodies[a]);
        else if (world.bodies[b].asleep && disturbs(world.bodies[a]))
            wake(world, world.bodies[b]);
    }

    if (world.settings.coupling == Coupling::OneWay)
        return;
    for (const ParticleContact& contact : world.particleContacts) {
        if (!world.bodies[contact.body].asleep)
            continue;
        const Vec3 velocity = contact.blend(world.particles, &Particle::v);
        const bool arrives = -contact.normal.dot(velocity) * input.dt > contact.gap;
        if (arrives && velocity.norm() > wakingSpeed + 2 * input.dt * world.gravity.norm())
            wake(world, world.bodies[contact.body]);
    }
}

} // namespace dtlab
