#include "core/engine/soft/soft_contacts.h"

#include "core/engine/particles/coupling.h"
#include "core/engine/soft/conjugate_gradients.h"

#include <algorithm>

namespace dtlab {
namespace {

using State = SoftSystem::Contact::State;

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

/// The velocity of a body that is no unknown, because nothing here can change it.
Vec3 givenVelocity(const World& world, const SoftSystem::Contact& contact)
{
    const ParticleContact& touch = world.particleContacts[contact.index];
    return contact.body < 0 ? world.bodies[touch.body].velocity.at(touch.arm) : Vec3::Zero();
}

void enter(const World& world, SoftSystem::Contact& contact, State state, const Vec3& rubbing = Vec3::Zero())
{
    const ParticleContact& touch = world.particleContacts[contact.index];
    const double damping =
        100 * world.softSystem.stiffness[touch.particles[0] - world.firstSoftParticle].trace() / 3;
    contact.state = state;
    contact.rubbing = rubbing;
    contact.weight = state == State::Sticking  ? Mat3(damping * Mat3::Identity())
                     : state == State::Sliding ? Mat3(damping * touch.normal * touch.normal.transpose())
                                               : Mat3::Zero();
    contact.offset =
        contact.weight * (givenVelocity(world, contact) + touch.leastSpeed * touch.normal) + rubbing;
}

Vec3 impulseOf(const World& world, const SoftSystem::Contact& contact)
{
    return contact.offset - contact.weight * relativeVelocity(world, contact, world.softSystem.velocity);
}

/// Returns whether the contact has changed.
bool revise(const World& world, SoftSystem::Contact& contact)
{
    constexpr double negligibleSpeed = 1e-4; // m/s
    const ParticleContact& touch = world.particleContacts[contact.index];
    const Vec3 relative =
        relativeVelocity(world, contact, world.softSystem.velocity) - givenVelocity(world, contact);
    const Vec3 slip = across(touch.normal, relative);
    const Vec3 impulse = impulseOf(world, contact);
    const double limit = touch.friction * touch.normal.dot(impulse);
    const auto become = [&](State state, const Vec3& rubbing = Vec3::Zero()) {
        enter(world, contact, state, rubbing);
        return true;
    };

    if (contact.state == State::Apart)
        return touch.normal.dot(relative) < touch.leastSpeed - negligibleSpeed && become(State::Sliding);
    if (touch.normal.dot(impulse) < 0)
        return become(State::Apart); // It would have to pull.
    if (contact.state == State::Sticking)
        return across(touch.normal, impulse).norm() > 1.001 * limit &&
               become(State::Sliding, -limit * slip.normalized());
    if (slip.dot(contact.rubbing) > 0)
        return become(State::Sticking); // Friction has more than stopped it.
    const Vec3 rubbing = -limit * slip.normalized();
    return (rubbing - contact.rubbing).norm() > 0.05 * limit + 1e-12 && become(State::Sliding, rubbing);
}

} // namespace

/// The guess is that all goes on as before: what touches, presses; and what is still, sticks.
void openSoftContacts(World& world, double dt)
{
    constexpr double stillSpeed = 0.01; // m/s
    SoftSystem& system = world.softSystem;
    system.contacts.clear();
    std::ranges::fill(system.unknownOfBody, -1);

    for (int index = 0; index < std::ssize(world.particleContacts); ++index) {
        const ParticleContact& touch = world.particleContacts[index];
        const Body& body = world.bodies[touch.body];
        if (!isSolvedImplicitly(world, touch) || !pushesParticles(world, body))
            continue;
        SoftSystem::Contact contact{.index = index, .body = unknownFor(world, touch.body)};
        const Vec3 slip = across(touch.normal, touch.blend(world.particles, &Particle::v) -
                                                   dt * world.gravity - body.velocity.at(touch.arm));
        if (touch.arrivalSpeed < touch.leastSpeed)
            enter(world, contact, slip.norm() < stillSpeed ? State::Sticking : State::Sliding);
        system.contacts.push(contact);
    }
}

bool reviseSoftContacts(World& world)
{
    bool changed = false;
    for (SoftSystem::Contact& contact : world.softSystem.contacts)
        changed = revise(world, contact) || changed;
    return changed;
}

void applySoftContacts(World& world)
{
    for (const SoftSystem::Contact& contact : world.softSystem.contacts)
        world.particleContacts[contact.index].implicitImpulse = impulseOf(world, contact);
    for (const ParticleContact& touch : world.particleContacts)
        if (Body& body = world.bodies[touch.body]; pushesBody(world, body))
            body.kick(body.velocity, -touch.implicitImpulse, -touch.arm.cross(touch.implicitImpulse));
}

} // namespace dtlab
