#include "core/engine/input/actions.h"

#include "core/engine/input/grabbing.h"
#include "core/engine/rigid/sleep.h"

#include <algorithm>

namespace dtlab {
namespace {

void apply(World& world, const action::Push& push)
{
    if (const std::optional<int> index = world.bodyOf(push.object); index && !world.bodies[*index].fixed) {
        wake(world, world.bodies[*index]);
        world.bodies[*index].velocity.v += push.velocity;
    } else if (const Lattice* lattice = world.latticeOf(push.object)) {
        for (int i = lattice->first; i < lattice->first + lattice->size; ++i)
            world.nudge(i, push.velocity);
    }
}

void apply(World& world, const action::Grab& grab)
{
    takeHold(world, grab.object, grab.point);
}

void apply(World& world, const action::MoveHand& move)
{
    world.hand.target = move.point;
}

void apply(World& world, const action::Release& /*release*/)
{
    world.hand.object = -1;
}

/// The box was there all along, as a spare. When the spares run out, the oldest is used again.
void apply(World& world, const action::Drop& drop)
{
    const int index = world.sceneBodies + world.drops % World::spareBodies;
    if (world.drops++ < World::spareBodies)
        world.sweepOrder.push(index);
    wake(world, world.bodies[index]); // What stood on it must fall.

    BodySpec box;
    box.size = Vec3::Constant(drop.size);
    box.position = drop.position;
    box.rotation = Vec3(17, 41, 29) * (world.drops % 360); // Each lands in a way of its own.
    world.bodies[index] = makeBody(box);
}

void apply(World& world, const action::Gust& gust)
{
    world.gust = {gust.wind, world.time};
}

void apply(World& world, const action::Look& look)
{
    world.camera = look;
}

/// The world learns of a hitch only by the length of the frame.
void apply(World& /*world*/, const action::Hitch& /*hitch*/) {}

} // namespace

void applyEvents(World& world, const StepInput& input)
{
    for (const Event& event : input.frame.events)
        std::visit([&](const auto& action) { apply(world, action); }, event.action);
}

} // namespace dtlab
