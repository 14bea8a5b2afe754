#include "core/engine/collision/broad_phase.h"

#include <algorithm>
#include <utility>

namespace dtlab {
namespace {

void updateBounds(Body& body, double dt)
{
    const Vec3 extent =
        body.shape == Shape::Sphere ? body.halfSize : Vec3(body.axes.cwiseAbs() * body.halfSize);
    const Vec3 reach = extent.array() + contactMargin / 2 + travel(body, dt);
    body.low = body.x - reach;
    body.high = body.x + reach;
}

/// Insertion sort: the order hardly changes between sub-steps, and then it takes linear time.
void sortAlong(int axis, Buffer<int>& order, const std::vector<Body>& bodies)
{
    for (std::size_t i = 1; i < order.size(); ++i)
        for (std::size_t j = i; j > 0 && bodies[order[j]].low[axis] < bodies[order[j - 1]].low[axis]; --j)
            std::swap(order[j], order[j - 1]);
}

} // namespace

/// Sweep and prune: with the bodies sorted along one axis, each need only meet those that start before it
/// ends.
void findPairs(World& world, const StepInput& input)
{
    world.pairs.clear();
    if (!world.settings.collisions)
        return;
    Buffer<int>& order = world.sweepOrder;
    const int axis = world.sweepAxis;
    for (const int index : order)
        updateBounds(world.bodies[index], input.dt);
    sortAlong(axis, order, world.bodies);

    for (std::size_t i = 0; i < order.size(); ++i) {
        const Body& a = world.bodies[order[i]];
        if (world.settings.ground && !a.fixed && a.low.y() < contactMargin / 2)
            world.pairs.push({order[i], world.groundIndex()});
        for (std::size_t j = i + 1; j < order.size() && world.bodies[order[j]].low[axis] <= a.high[axis];
             ++j) {
            const Body& b = world.bodies[order[j]];
            if (!(a.fixed && b.fixed) &&
                (a.low.array() <= b.high.array() && b.low.array() <= a.high.array()).all())
                world.pairs.push({std::min(order[i], order[j]), std::max(order[i], order[j])});
        }
    }
    // The solver's result depends on the order of its contacts, which must not change with every wobble.
    std::ranges::sort(world.pairs);
}

void openManifolds(World& world, const StepInput& /*input*/)
{
    std::swap(world.manifolds, world.oldManifolds);
    world.manifolds.clear();
    for (const auto& [a, b] : world.pairs)
        if (world.bodies[a].moves() || world.bodies[b].moves())
            world.manifolds.push({.a = a, .b = b});
}

void lookAhead(World& world, const StepInput& input)
{
    for (Manifold& manifold : world.manifolds)
        manifold.reach = contactMargin + travel(world.bodies[manifold.a], input.dt) +
                         travel(world.bodies[manifold.b], input.dt);
}

} // namespace dtlab
