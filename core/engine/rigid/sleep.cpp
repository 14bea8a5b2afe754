#include "core/engine/rigid/sleep.h"

#include <algorithm>
#include <numeric>

namespace dtlab {
namespace {

constexpr double quietSpeed = 0.05; // m/s
constexpr double secondsToSleep = 0.5;
// Cloth that lies on a body presses on it by about g dt. Only something much faster is a blow.
constexpr double wakingClothSpeed = 0.5;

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

void wakeIsland(World& world, int island)
{
    for (Body& body : world.bodies) {
        if (body.asleep && body.island == island) {
            body.asleep = false;
            body.quietFor = 0;
            body.refresh();
        }
    }
}

} // namespace

void sleepQuietIslands(World& world, const StepInput& input)
{
    if (!world.settings.sleep)
        return;
    std::vector<int>& parents = world.islandParents;
    std::iota(parents.begin(), parents.end(), 0);
    for (const Manifold& manifold : world.manifolds)
        if (world.bodies[manifold.a].moves() && world.bodies[manifold.b].moves())
            parents[islandOf(parents, manifold.a)] = islandOf(parents, manifold.b);

    for (int i = 0; i < std::ssize(world.bodies); ++i) {
        Body& body = world.bodies[i];
        if (body.moves()) {
            body.quietFor = isQuiet(body) ? body.quietFor + input.dt : 0;
            body.island = islandOf(parents, i);
        }
    }

    // One restless member keeps its whole island awake.
    constexpr int restless = -1;
    for (const Body& body : world.bodies)
        if (body.moves() && body.quietFor < secondsToSleep)
            parents[body.island] = restless;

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
            wakeIsland(world, world.bodies[a].island);
        else if (world.bodies[b].asleep && disturbs(world.bodies[a]))
            wakeIsland(world, world.bodies[b].island);
    }

    if (world.settings.coupling == Coupling::OneWay)
        return;
    for (const ClothContact& contact : world.clothContacts) {
        if (!world.bodies[contact.body].asleep)
            continue;
        const double approach = -contact.normal.dot(contact.blend(world.particles, &Particle::v));
        if (approach > wakingClothSpeed && approach * input.dt > contact.gap)
            wakeIsland(world, world.bodies[contact.body].island);
    }
}

} // namespace dtlab
