#include "core/engine/soft/soft_contacts.h"

#include "core/engine/particles/coupling.h"
#include "core/engine/soft/conjugate_gradients.h"

#include <algorithm>
#include <cmath>

namespace dtlab {
namespace {

using Contact = SoftSystem::Contact;

constexpr double contactStiffening = 100;

Vec3 across(const Vec3& normal, const Vec3& vector)
{
    return vector - normal.dot(vector) * normal;
}

bool isSolvedImplicitly(const World& world, const ParticleContact& touch)
{
    for (const SoftBody& soft : world.softBodies)
        if (touch.particles[0] >= soft.first && touch.particles[0] < soft.first + soft.size)
            return soft.integrator == SoftIntegrator::BackwardEuler;
    return false;
}

int unknownFor(World& world, int index)
{
    SoftSystem& system = world.softSystem;
    const Body& body = world.bodies[index];
    if (system.unknownOfBody[index] < 0 && pushesBody(world, body)) {
        system.unknownOfBody[index] = addUnknown(system, body.mass * Mat3::Identity(), body.velocity.v);
        addUnknown(system, body.axes * body.inertia.asDiagonal() * body.axes.transpose(), body.velocity.w);
    }
    return system.unknownOfBody[index];
}

void setState(Contact& contact, bool presses, double grip)
{
    const Vec3& normal = contact.touch.normal;
    const Mat3 alongNormal = normal * normal.transpose();
    contact.presses = presses;
    contact.grip = grip;
    contact.weight =
        (presses ? contact.damping : 0) * (alongNormal + grip * (Mat3::Identity() - alongNormal));
    contact.offset = contact.weight * (contact.touch.leastSpeed * normal - contact.given);
}

/// The guess is that all goes on as before: what closes, presses; and what is still, sticks.
/// `fallen` is the relative velocity that gravity has just added.
void open(World& world, Contact contact, const Vec3& fallen)
{
    const Vec3 relative = contact.relativeVelocity(world.softSystem.start) + contact.given;
    const bool still = across(contact.touch.normal, relative - fallen).norm() < 0.01; // m/s
    setState(contact, contact.touch.normal.dot(relative) < contact.touch.leastSpeed,
             still && contact.touch.friction > 0 ? 1 : 0);
    world.softSystem.contacts.push(contact);
}

/// A light box between a soft body and the ground must not seem free to give way. So the solve is
/// told what stands behind each of its bodies, though solveContacts will apply that impulse.
void brace(World& world, const Manifold& manifold, int body, int behind, double damping, double dt)
{
    for (int i = 0; i < manifold.count && world.softSystem.unknownOfBody[body] >= 0; ++i) {
        const Vec3& point = manifold.allPoints[i].position;
        open(world,
             {.touch = {.count = 0,
                        .normal = manifold.normal * (body == manifold.a ? 1 : -1),
                        .arm = point - world.bodies[body].x,
                        .friction = manifold.friction,
                        .leastSpeed = manifold.leastSpeed[i]},
              .body = world.softSystem.unknownOfBody[body],
              .given = world.bodies[behind].velocity.at(point - world.bodies[behind].x),
              .damping = damping},
             world.bodies[behind].moves() ? Vec3::Zero() : Vec3(-dt * world.gravity));
    }
}

Vec3 impulseOf(const SoftSystem& system, const Contact& contact)
{
    return contact.offset - contact.weight * contact.relativeVelocity(system.velocity);
}

/// Returns whether the contact has changed.
bool revise(const SoftSystem& system, Contact& contact)
{
    constexpr double negligibleSpeed = 1e-4; // m/s
    const ParticleContact& touch = contact.touch;
    const Vec3 relative = contact.relativeVelocity(system.velocity) + contact.given;
    const Vec3 impulse = impulseOf(system, contact);
    const bool presses = contact.presses ? touch.normal.dot(impulse) >= 0
                                         : touch.normal.dot(relative) < touch.leastSpeed - negligibleSpeed;
    if (presses != contact.presses) {
        setState(contact, presses, 0);
        return true;
    }

    const double limit = touch.friction * touch.normal.dot(impulse);
    const double rubbing = across(touch.normal, impulse).norm();
    const bool sticks = contact.grip == 1;
    if (!presses || (sticks && rubbing <= 1.001 * limit) || std::abs(rubbing - limit) <= 0.02 * limit)
        return false;
    // Friction is the damper that gives Coulomb's force at the present slip. Unlike a fixed force, it
    // cannot overshoot. A contact that has just let go has no slip yet, so that is judged by the excess.
    const double mass =
        touch.count > 0 ? system.mass[touch.particles[0]](0, 0) : system.mass[contact.body](0, 0);
    const double slip = sticks ? (rubbing - limit) / mass : across(touch.normal, relative).norm();
    setState(contact, true, limit < slip * contact.damping ? limit / (slip * contact.damping) : 1);
    return true;
}

} // namespace

void openSoftContacts(World& world, double dt)
{
    SoftSystem& system = world.softSystem;
    system.contacts.clear();
    std::ranges::fill(system.unknownOfBody, -1);
    double heaviest = 0;
    for (int index = 0; index < std::ssize(world.particleContacts); ++index) {
        ParticleContact touch = world.particleContacts[index];
        const Body& body = world.bodies[touch.body];
        if (!isSolvedImplicitly(world, touch) || !pushesParticles(world, body))
            continue;
        for (int& particle : touch.particles)
            particle -= world.firstSoftParticle;
        const int unknown = unknownFor(world, touch.body);
        const Vec3 given = unknown < 0 ? Vec3(-body.velocity.at(touch.arm)) : Vec3::Zero();
        const double damping = contactStiffening * system.stiffness[touch.particles[0]].trace() / 3;
        open(world, {touch, index, unknown, given, damping},
             body.moves() ? Vec3::Zero() : Vec3(dt * world.gravity));
        heaviest = std::max(heaviest, damping);
    }
    for (const Manifold& manifold : world.manifolds) {
        brace(world, manifold, manifold.a, manifold.b, 10 * heaviest, dt);
        brace(world, manifold, manifold.b, manifold.a, 10 * heaviest, dt);
    }
}

bool reviseSoftContacts(World& world)
{
    bool changed = false;
    for (Contact& contact : world.softSystem.contacts)
        changed = revise(world.softSystem, contact) || changed;
    return changed;
}

void applySoftContacts(World& world)
{
    for (const Contact& contact : world.softSystem.contacts) {
        if (contact.index < 0)
            continue;
        const Vec3 impulse = world.particleContacts[contact.index].implicitImpulse =
            impulseOf(world.softSystem, contact);
        if (Body& body = world.bodies[contact.touch.body]; contact.body >= 0)
            body.kick(body.velocity, -impulse, -contact.touch.arm.cross(impulse));
    }
}

} // namespace dtlab
