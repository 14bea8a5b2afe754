#include "core/engine/input/grabbing.h"

#include "core/engine/rigid/sleep.h"

#include <Eigen/LU>

#include <algorithm>
#include <limits>

namespace dtlab {
namespace {

/// m/s^2. The hand's greatest force, per kilogram of the whole object: about twenty times its weight.
constexpr double maxGrabAcceleration = 200;

/// The mean position or velocity of the particles that the hand holds.
Vec3 meanOfHeld(const World& world, Vec3 Particle::* member)
{
    Vec3 sum = Vec3::Zero();
    for (const int index : world.hand.particles)
        sum += world.particles[index].*member;
    return sum / static_cast<double>(std::max<std::size_t>(world.hand.particles.size(), 1));
}

/// The vector, shortened to `limit` if it is longer.
Vec3 clampLength(const Vec3& vector, double limit)
{
    return vector.norm() > limit ? Vec3(limit * vector.normalized()) : vector;
}

/// One particle is too light to drag the rest after it, so the hand takes all those near the point.
void grabParticles(World& world, const Lattice& lattice, const Vec3& point)
{
    constexpr double gripSize = 0.08; // Of the object's diagonal, so that the grip scales with it.
    Eigen::AlignedBox3d bounds;
    double nearest = std::numeric_limits<double>::infinity();
    for (const Particle& particle : world.particlesOf(lattice)) {
        bounds.extend(particle.x);
        nearest = std::min(nearest, (particle.x - point).norm());
    }
    const double radius = nearest + gripSize * bounds.diagonal().norm();
    for (int i = lattice.first; i < lattice.first + lattice.size; ++i)
        if ((world.particles[i].x - point).norm() <= radius)
            world.hand.particles.push(i);
}

/// The velocity that the hand asks of the point that it holds.
Vec3 grabBias(const World& world, double dt)
{
    constexpr double closingRate = 15;  // 1/s. The point follows about a fifteenth of a second behind.
    constexpr double maxFraction = 0.5; // Of the distance per sub-step, so that none overshoots.
    return std::min(closingRate, maxFraction / dt) * (world.hand.target - heldPoint(world));
}

/// A point constraint. For the held point at the arm r, moving at u, with [r] the matrix of r ×:
///
///     K = 1/m - [r] I^-1 [r],   impulse = K^-1 (bias - u)
void pullBody(World& world, Body& body, const Vec3& bias, double dt)
{
    constexpr double gripDamping = 4; // 1/s. Without it, a held body swings for ever.
    wake(world, body);
    const Vec3 r = body.axes * world.hand.grip;
    const Mat3 k =
        body.inverseMass * Mat3::Identity() - crossMatrix(r) * body.inverseInertia * crossMatrix(r);
    const Vec3 impulse =
        clampLength(k.inverse() * (bias - body.velocity.at(r)), body.mass * maxGrabAcceleration * dt);
    body.applyImpulse(body.velocity, impulse, r.cross(impulse));
    body.velocity.w /= 1 + gripDamping * dt;
}

} // namespace

/// The hand takes hold of an object at a point in the world. It stays empty if the object is fixed.
void grabObject(World& world, int object, const Vec3& point)
{
    Hand& hand = world.hand;
    hand.object = -1;
    hand.target = point;
    hand.particles.clear();
    if (const std::optional<int> index = world.bodyOf(object); index && !world.bodies[*index].fixed) {
        hand.object = object;
        hand.grip = world.bodies[*index].toLocal(point);
    } else if (const Lattice* lattice = world.latticeOf(object)) {
        hand.object = object;
        grabParticles(world, *lattice, point);
        hand.grip = point - meanOfHeld(world, &Particle::x);
    }
}

/// Where the point that the hand holds is now. The hand must not be empty.
Vec3 heldPoint(const World& world)
{
    const std::optional<int> index = world.bodyOf(world.hand.object);
    return index ? world.bodies[*index].toWorld(world.hand.grip)
                 : Vec3(meanOfHeld(world, &Particle::x) + world.hand.grip);
}

/// Drags the held point x towards the user's hand, as a mouse joint does, by asking for the velocity
///
///     bias = rate (target - x)
///
/// The force is limited, so contacts can still stop the object. Setting its position outright would drive
/// it through walls.
void solveGrabConstraint(World& world, const StepInput& input)
{
    if (const std::optional<int> index = world.bodyOf(world.hand.object))
        pullBody(world, world.bodies[*index], grabBias(world, input.dt), input.dt);
}

/// The same as solveGrabConstraint, for a hand that holds some particles of a cloth, a rope or a soft body.
/// Each of them gets the same change of velocity, so that their mean follows the hand.
void solveParticleGrab(World& world, const StepInput& input)
{
    constexpr double maxAcceleration = maxGrabAcceleration / 4; // More would distort pinned cloth.
    const Hand& hand = world.hand;
    const Lattice* lattice = world.latticeOf(hand.object);
    if (!lattice || hand.particles.size() == 0)
        return;
    const double heldFraction = static_cast<double>(hand.particles.size()) / lattice->size;
    const Vec3 change = clampLength(grabBias(world, input.dt) - meanOfHeld(world, &Particle::v),
                                    maxAcceleration * input.dt / heldFraction);
    for (const int particle : hand.particles)
        world.addParticleVelocity(particle, change);
}

} // namespace dtlab
