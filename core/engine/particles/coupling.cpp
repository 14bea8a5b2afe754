#include "core/engine/particles/coupling.h"

#include <algorithm>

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

double massFor(double response)
{
    return response > 0 ? 1 / response : 0;
}

} // namespace

void weighParticleContacts(World& world, const StepInput& /*input*/)
{
    for (ParticleContact& contact : world.particleContacts) {
        const Body& body = world.bodies[contact.body];
        double normalResponse = particleResponse(world, contact);
        double slideResponse = normalResponse;
        if (pushesBody(world, body)) {
            const Vec3 lever = contact.arm.cross(contact.normal);
            normalResponse += body.inverseMass + lever.dot(body.inverseInertia * lever);
            // No direction of sliding turns the body more than this.
            slideResponse += body.inverseMass + contact.arm.squaredNorm() * body.inverseInertia.trace();
        }
        contact.normalMass = massFor(normalResponse);
        contact.slideMass = massFor(slideResponse);
        contact.arrivalSpeed =
            contact.normal.dot(contact.blend(world.particles, &Particle::v) - body.velocity.at(contact.arm));
    }
}

/// Cloth is moved out of an overlap by pushClothOut. A soft body is pushed by its velocity, so
/// that its inside hears of it, and so needs a gentler bias of its own.
void addParticleBias(World& world, const StepInput& input)
{
    for (ParticleContact& contact : world.particleContacts) {
        const double bias = contact.particles[0] < world.firstSoftParticle ? 0 : world.settings.softBias;
        contact.leastSpeed = -(contact.gap > 0 ? 1 : bias) * contact.gap / input.dt;
    }
}

void relaxParticleContacts(World& world)
{
    for (ParticleContact& contact : world.particleContacts) {
        Body& body = world.bodies[contact.body];
        const Vec3 relative = contact.blend(world.particles, &Particle::v) - body.velocity.at(contact.arm);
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
        if (pushesParticles(world, body))
            spread(world, contact, &Particle::v, impulse);
        if (pushesBody(world, body))
            body.kick(body.velocity, -impulse, -contact.arm.cross(impulse));
    }
}

void pushClothOut(World& world, const StepInput& /*input*/)
{
    for (const ParticleContact& contact : world.particleContacts) {
        if (contact.gap >= 0 || contact.particles[0] >= world.firstSoftParticle)
            continue;
        const double missing = -world.settings.bias * contact.gap -
                               contact.normal.dot(contact.blend(world.particles, &Particle::push));
        if (missing > 0)
            spread(world, contact, &Particle::push,
                   missing * massFor(particleResponse(world, contact)) * contact.normal);
    }
}

} // namespace dtlab
