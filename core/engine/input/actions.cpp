#include "core/engine/input/actions.h"

#include "core/engine/input/grabbing.h"
#include "core/engine/rigid/sleep.h"

namespace dtlab {
namespace {

/// There is one overload for each kind of action. A push adds to the velocity of a whole object.
void apply(World& world, const action::Push& push)
{
    if (const std::optional<int> index = world.bodyOf(push.object); index && !world.bodies[*index].fixed) {
        wake(world, world.bodies[*index]);
        world.bodies[*index].velocity.v += push.velocity;
    } else if (const Lattice* lattice = world.latticeOf(push.object)) {
        for (int i = lattice->first; i < lattice->first + lattice->size; ++i)
            world.addParticleVelocity(i, push.velocity);
    }
}

void apply(World& world, const action::Grab& grab)
{
    grabObject(world, grab.object, grab.point);
}

void apply(World& world, const action::MoveHand& move)
{
    world.hand.target = move.point;
}

void apply(World& world, const action::Release& /*release*/)
{
    world.hand.object = -1;
}

/// The box takes the place of a spare body, so nothing is allocated. If none is left, the oldest is reused.
void apply(World& world, const action::Drop& drop)
{
    const int index = world.sceneBodies + world.drops % World::spareBodies;
    if (world.drops++ < World::spareBodies)
        world.sweepOrder.push(index);
    wake(world, world.bodies[index]); // What stood on it must fall.

    BodySpec box;
    box.size = Vec3::Constant(drop.size);
    box.position = drop.position;
    const Vec3 turnPerDrop(17, 41, 29); // Degrees. Arbitrary, so that each box lands differently.
    box.rotation = turnPerDrop * (world.drops % 360);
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

/// Carries out the frame's events: pushes, grabs, dropped boxes, gusts and moves of the camera. They are the
/// only way in which anything outside reaches the world, so the same scene with the same events always gives
/// the same run. That is what makes a replay possible.
void applyEvents(World& world, const StepInput& input)
{
    for (const Event& event : input.frame.events)
        std::visit([&](const auto& action) { apply(world, action); }, event.action);
}

} // namespace dtlab
