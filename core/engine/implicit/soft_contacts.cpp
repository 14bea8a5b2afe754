#include "core/engine/implicit/soft_contacts.h"

#include "core/engine/particles/coupling.h"

#include <algorithm>
#include <cmath>

namespace dtlab {
namespace {

using Contact = ImplicitSystem::Contact;

/// The part of the vector that lies in the plane with this normal.
Vec3 tangentialPart(const Vec3& normal, const Vec3& vector)
{
    return vector - normal.dot(vector) * normal;
}

/// The unknown that is a rigid body's v, with its w in the next. They are added when first asked for.
/// Returns -1 for a body that particles cannot move.
int unknownFor(World& world, const ParticleContact& point)
{
    ImplicitSystem& system = world.implicitSystem;
    const Body& body = world.bodies[point.body];
    if (!affectsBody(world, point))
        return -1;
    if (system.unknownOfBody[point.body] < 0) {
        system.unknownOfBody[point.body] = system.addUnknown(body.mass * Mat3::Identity(), body.velocity.v);
        system.addUnknown(body.inWorldAxes(body.inertia), body.velocity.w);
    }
    return system.unknownOfBody[point.body];
}

/// An active contact with the normal n drives its relative velocity u towards bias n, by the impulse
///
///     D (bias n - u),   D = damping (n n' + tangentRatio (I - n n'))
void setContactState(Contact& contact, bool active, double tangentRatio)
{
    const Vec3& n = contact.point.normal;
    const Mat3 nn = n * n.transpose();
    contact.active = active;
    contact.tangentRatio = tangentRatio;
    contact.dampingMatrix = (active ? contact.damping : 0) * (nn + tangentRatio * (Mat3::Identity() - nn));
    contact.biasImpulse = contact.dampingMatrix * (contact.point.biasVelocity * n - contact.knownVelocity);
}

/// Adds a contact with a first guess at its state: it is active if it approaches faster than its bias allows,
/// and sticks if it was not sliding. `fromGravity` is the relative velocity that gravity has just added.
void addWithGuess(World& world, Contact contact, const Vec3& fromGravity)
{
    constexpr double stickingSpeed = 0.01; // m/s. Slower than this, it counts as not sliding.
    const ParticleContact& point = contact.point;
    const Vec3 u = contact.relativeVelocity(world.implicitSystem.initialVelocity) + contact.knownVelocity;
    const bool sticks =
        tangentialPart(point.normal, u - fromGravity).norm() < stickingSpeed && point.friction > 0;
    setContactState(contact, point.isKnot || point.normal.dot(u) < point.biasVelocity,
                    point.isKnot || sticks ? 1 : 0);
    world.implicitSystem.contacts.push(contact);
}

/// A light box between a soft body and the ground must not seem free to give way. So a rigid body that is in
/// the system brings its contacts with `other` along. They only inform this solve: their impulses are left
/// to solveVelocityConstraints.
void addRigidContacts(World& world, const Manifold& manifold, int body, int other, double damping, double dt)
{
    for (int i = 0; i < manifold.count && world.implicitSystem.unknownOfBody[body] >= 0; ++i) {
        const Vec3& position = manifold.allPoints[i].position;
        addWithGuess(world,
                     {.point = {.count = 0,
                                .normal = manifold.normal * (body == manifold.a ? 1 : -1),
                                .arm = position - world.bodies[body].x,
                                .friction = manifold.friction,
                                .biasVelocity = manifold.biasVelocity[i]},
                      .body = world.implicitSystem.unknownOfBody[body],
                      .knownVelocity = world.bodies[other].velocity.at(position - world.bodies[other].x),
                      .damping = damping},
                     world.bodies[other].moves() ? Vec3::Zero() : Vec3(-dt * world.gravity));
    }
}

/// The contact's impulse at the solution so far.
Vec3 impulseOf(const ImplicitSystem& system, const Contact& contact)
{
    return contact.biasImpulse - contact.dampingMatrix * contact.relativeVelocity(system.velocity);
}

/// Holds a contact's state against the solution, and returns whether it had to change. An active contact that
/// pulls is released, and an inactive one that approaches too fast is activated.
///
/// Sliding friction is the damper that gives Coulomb's impulse at the present sliding speed. Unlike a fixed
/// force, a damper cannot overshoot and reverse the motion.
///
///     tangentRatio damping slidingSpeed = mu lambdaN
bool updateContactState(const ImplicitSystem& system, Contact& contact)
{
    // Without some tolerance, round-off would switch a contact back and forth.
    constexpr double negligibleSpeed = 1e-4;  // m/s
    constexpr double stickingExcess = 1.001;  // A contact sticks up to this multiple of Coulomb's limit.
    constexpr double slidingTolerance = 0.02; // Sliding friction may miss that limit by this fraction.
    const ParticleContact& point = contact.point;
    const Vec3 u = contact.relativeVelocity(system.velocity) + contact.knownVelocity;
    const Vec3 impulse = impulseOf(system, contact);
    const bool active = contact.active ? point.normal.dot(impulse) >= 0
                                       : point.normal.dot(u) < point.biasVelocity - negligibleSpeed;
    if (active != contact.active) {
        setContactState(contact, active, 0);
        return true;
    }

    const double limit = point.friction * point.normal.dot(impulse);
    const double lambdaT = tangentialPart(point.normal, impulse).norm();
    const bool sticks = contact.tangentRatio == 1;
    if (!active || (sticks && lambdaT <= stickingExcess * limit) ||
        std::abs(lambdaT - limit) <= slidingTolerance * limit)
        return false;
    // A contact that has stuck until now has no sliding speed yet, so that is estimated from the excess
    // impulse.
    const double mass =
        point.count > 0 ? system.mass[point.particles[0]](0, 0) : system.mass[contact.body](0, 0);
    const double slidingSpeed = sticks ? (lambdaT - limit) / mass : tangentialPart(point.normal, u).norm();
    const double stickingImpulse = slidingSpeed * contact.damping;
    setContactState(contact, true, limit < stickingImpulse ? limit / stickingImpulse : 1);
    return true;
}

} // namespace

/// Adds the contacts to the system by a penalty method: an active contact is a damper, much stiffer than the
/// particle that it holds. That serves alike for a particle on the ground, an edge on a stair, and a ball
/// that gives way. solveVelocityConstraints later removes the little velocity that the damper lets through.
void addSoftContacts(World& world, const StepInput& input)
{
    constexpr double penalty = 100;     // Times the particle's diagonal block, so about 1% gets through.
    constexpr double rigidPenalty = 10; // Times the stiffest of those, since one point may carry many.
    ImplicitSystem& system = world.implicitSystem;
    const double dt = input.dt;
    double maxDamping = 0;
    for (int index = 0; index < std::ssize(world.particleContacts); ++index) {
        ParticleContact point = world.particleContacts[index];
        const Body& body = world.bodies[point.body];
        if (system.unknownOfParticle[point.particles[0]] < 0 || point.isPinched() ||
            !affectsParticles(world, point))
            continue;
        for (int k = 0; k < point.count; ++k)
            point.particles[k] = system.unknownOfParticle[point.particles[k]];
        const int unknown = unknownFor(world, point);
        const Vec3 knownVelocity = unknown < 0 ? Vec3(-body.velocity.at(point.arm)) : Vec3::Zero();
        const double damping = penalty * system.diagonal[point.particles[0]].trace() / 3;
        addWithGuess(world, {point, index, unknown, knownVelocity, damping},
                     body.moves() ? Vec3::Zero() : Vec3(dt * world.gravity));
        maxDamping = std::max(maxDamping, damping);
    }
    // In a fine step, a body is a forecast that allows for its other contacts already.
    if (input.scope == StageScope::Particles)
        return;
    for (const Manifold& manifold : world.manifolds) {
        addRigidContacts(world, manifold, manifold.a, manifold.b, rigidPenalty * maxDamping, dt);
        addRigidContacts(world, manifold, manifold.b, manifold.a, rigidPenalty * maxDamping, dt);
    }
}

/// Corrects the guess at which contacts push and which stick. Returns whether any was wrong.
bool updateActiveSet(World& world)
{
    bool changed = false;
    for (Contact& contact : world.implicitSystem.contacts)
        changed = (!contact.point.isKnot && updateContactState(world.implicitSystem, contact)) || changed;
    return changed;
}

/// Gives the rigid bodies the opposite of the impulses that the soft bodies got from them.
void applySoftContacts(World& world)
{
    for (const Contact& contact : world.implicitSystem.contacts) {
        if (contact.index < 0)
            continue;
        const Vec3 impulse = impulseOf(world.implicitSystem, contact);
        world.particleContacts[contact.index].implicitImpulse = impulse;
        if (Body& body = world.bodies[contact.point.body]; contact.body >= 0)
            body.applyImpulse(body.velocity, -impulse, -contact.point.arm.cross(impulse));
    }
}

} // namespace dtlab
