#include "core/engine/input/grabbing.h"

#include "core/engine/rigid/sleep.h"

#include <Eigen/LU>

#include <algorithm>
#include <limits>

namespace dtlab {
namespace {

constexpr double closingRate = 15;    // Of the distance to the target, each second.
constexpr double strongestPull = 200; // In m/s^2 of the whole object.

Vec3 meanOverPatch(const World& world, Vec3 Particle::* member)
{
    Vec3 sum = Vec3::Zero();
    for (const int index : world.hand.patch)
        sum += world.particles[index].*member;
    return sum / static_cast<double>(std::max<std::size_t>(world.hand.patch.size(), 1));
}

Vec3 noLongerThan(const Vec3& vector, double limit)
{
    return vector.norm() > limit ? Vec3(limit * vector.normalized()) : vector;
}

/// One particle is too light to drag the rest after it, so the hand takes a fistful.
void gatherPatch(World& world, const Lattice& lattice, const Vec3& point)
{
    Eigen::AlignedBox3d bounds;
    double nearest = std::numeric_limits<double>::infinity();
    for (const Particle& particle : world.particlesOf(lattice)) {
        bounds.extend(particle.x);
        nearest = std::min(nearest, (particle.x - point).norm());
    }
    const double radius = nearest + 0.08 * bounds.diagonal().norm();
    for (int i = lattice.first; i < lattice.first + lattice.size; ++i)
        if ((world.particles[i].x - point).norm() <= radius)
            world.hand.patch.push(i);
}

void pullBody(World& world, Body& body, const Vec3& wanted, double dt)
{
    wake(world, body);
    const Vec3 arm = body.axes * world.hand.grip;
    const Mat3 response =
        body.inverseMass * Mat3::Identity() - crossMatrix(arm) * body.inverseInertia * crossMatrix(arm);
    const Vec3 impulse =
        noLongerThan(response.inverse() * (wanted - body.velocity.at(arm)), body.mass * strongestPull * dt);
    body.kick(body.velocity, impulse, arm.cross(impulse));
    body.velocity.w /= 1 + 4 * dt; // Fingers are no ball joint.
}

} // namespace

void takeHold(World& world, int object, const Vec3& point)
{
    Hand& hand = world.hand;
    hand.object = -1;
    hand.target = point;
    hand.patch.clear();
    if (const std::optional<int> index = world.bodyOf(object); index && !world.bodies[*index].fixed) {
        hand.object = object;
        hand.grip = world.bodies[*index].toLocal(point);
    } else if (const Lattice* lattice = world.latticeOf(object)) {
        hand.object = object;
        gatherPatch(world, *lattice, point);
        hand.grip = point - meanOverPatch(world, &Particle::x);
    }
}

Vec3 heldPoint(const World& world)
{
    const std::optional<int> index = world.bodyOf(world.hand.object);
    return index ? world.bodies[*index].toWorld(world.hand.grip)
                 : Vec3(meanOverPatch(world, &Particle::x) + world.hand.grip);
}

void pullByHand(World& world, const StepInput& input)
{
    const Hand& hand = world.hand;
    if (hand.object < 0)
        return;
    const Vec3 wanted = std::min(closingRate, 0.5 / input.dt) * (hand.target - heldPoint(world));
    if (const std::optional<int> index = world.bodyOf(hand.object)) {
        pullBody(world, world.bodies[*index], wanted, input.dt);
    } else if (hand.patch.size() > 0) {
        const double share = static_cast<double>(hand.patch.size()) / world.latticeOf(hand.object)->size;
        // A quarter of the strength, or pinned cloth would be pulled far out of shape.
        const Vec3 change =
            noLongerThan(wanted - meanOverPatch(world, &Particle::v), strongestPull / 4 * input.dt / share);
        for (const int particle : hand.patch)
            world.nudge(particle, change);
    }
}

} // namespace dtlab
