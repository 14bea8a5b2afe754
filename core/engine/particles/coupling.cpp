#include "core/engine/particles/coupling.h"

#include <algorithm>
#include <cmath>

namespace dtlab {
namespace {

/// The speed that the contact's point gains from a unit impulse on it.
double particleResponse(const World& world, const ParticleContact& contact)
{
    double response = 0;
    for (int k = 0; k < contact.count; ++k)
        response +=
            contact.weights[k] * contact.weights[k] * world.particles[contact.particles[k]].inverseMass;
    return pushesParticles(world, world.bodies[contact.body]) ? response : 0;
}

void spread(World& world, const ParticleContact& contact, Vec3 Particle::* member, const Vec3& impulse)
{
    for (int k = 0; k < contact.count; ++k) {
        Particle& particle = world.particles[contact.particles[k]];
        particle.*member += contact.weights[k] * particle.inverseMass * impulse;
    }
}

Vec3 relativeVelocity(const World& world, const ParticleContact& contact)
{
    const Vec3 own = contact.isPinched() ? world.bodies[contact.behind].velocity.at(contact.behindArm)
                                         : contact.blend(world.particles, &Particle::v);
    return own - world.bodies[contact.body].velocity.at(contact.arm);
}

double massFor(double response)
{
    return response > 0 ? 1 / response : 0;
}

} // namespace

void weighParticleContacts(World& world, const StepInput& /*input*/)
{
    for (ParticleContact& contact : world.particleContacts) {
        const Body& body = world.bodies[contact.body];
        double normalResponse = contact.isPinched() ? 0 : particleResponse(world, contact);
        double slideResponse = normalResponse;
        const auto addBody = [&](const Body& pushed, const Vec3& arm) {
            const Vec3 lever = arm.cross(contact.normal);
            normalResponse += pushed.inverseMass + lever.dot(pushed.inverseInertia * lever);
            // No direction of sliding turns the body more than this.
            slideResponse += pushed.inverseMass + arm.squaredNorm() * pushed.inverseInertia.trace();
        };
        if (pushesBody(world, body))
            addBody(body, contact.arm);
        if (contact.isPinched())
            addBody(world.bodies[contact.behind], contact.behindArm);
        contact.normalMass = massFor(normalResponse);
        contact.slideMass = massFor(slideResponse);
        contact.arrivalSpeed = contact.normal.dot(relativeVelocity(world, contact));
    }
}

/// Cloth is moved out of an overlap by pushClothOut. A soft body is pushed by its velocity, so
/// that its inside hears of it, and so needs a gentler bias of its own. A pinch opens more gently still.
void addParticleBias(World& world, const StepInput& input)
{
    constexpr double pinchBias = 0.02;
    for (ParticleContact& contact : world.particleContacts) {
        const double ownBias = world.isCloth(contact.particles[0]) ? 0 : world.settings.softBias;
        const double bias = contact.isPinched() ? pinchBias : ownBias;
        contact.leastSpeed = -(contact.gap > 0 ? 1 : bias) * contact.gap / input.dt;
    }
}

void relaxParticleContacts(World& world)
{
    for (ParticleContact& contact : world.particleContacts) {
        Body& body = world.bodies[contact.body];
        const Vec3 relative = relativeVelocity(world, contact);
        const double parting = contact.normal.dot(relative);

        // The contact may push but never pull, and rub by at most mu times as much.
        const double pressing =
            std::max(contact.impulse + contact.normalMass * (contact.leastSpeed - parting), 0.0);
        if (pressing == 0 && contact.impulse == 0)
            continue;
        const double limit = contact.friction * pressing;
        Vec3 rubbing = contact.frictionImpulse - contact.slideMass * (relative - parting * contact.normal);
        if (const double squared = rubbing.squaredNorm(); squared > limit * limit)
            rubbing *= limit / std::sqrt(squared);

        const Vec3 impulse =
            (pressing - contact.impulse) * contact.normal + rubbing - contact.frictionImpulse;
        contact.impulse = pressing;
        contact.frictionImpulse = rubbing;
        if (contact.isPinched()) {
            Body& behind = world.bodies[contact.behind];
            behind.kick(behind.velocity, impulse, contact.behindArm.cross(impulse));
        } else if (pushesParticles(world, body)) {
            spread(world, contact, &Particle::v, impulse);
        }
        if (pushesBody(world, body))
            body.kick(body.velocity, -impulse, -contact.arm.cross(impulse));
    }
}

void pushClothOut(World& world, const StepInput& /*input*/)
{
    for (const ParticleContact& contact : world.particleContacts) {
        if (contact.gap >= 0 || contact.isPinched() || !world.isCloth(contact.particles[0]))
            continue;
        const double missing = -world.settings.bias * contact.gap -
                               contact.normal.dot(contact.blend(world.particles, &Particle::push));
        if (missing > 0)
            spread(world, contact, &Particle::push,
                   missing * massFor(particleResponse(world, contact)) * contact.normal);
    }
}

} // namespace dtlab
