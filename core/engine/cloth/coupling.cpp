#include "core/engine/cloth/coupling.h"

#include <algorithm>

namespace dtlab {
namespace {

bool pushesCloth(const World& world, const Body& body)
{
    return world.settings.coupling != Coupling::StaticCloth || body.fixed;
}

bool pushesBody(const World& world, const Body& body)
{
    return world.settings.coupling != Coupling::OneWay && body.moves();
}

/// The speed that the contact's point gains from a unit impulse on it.
double clothResponse(const World& world, const ClothContact& contact)
{
    double response = 0;
    for (int k = 0; k < contact.count; ++k)
        response +=
            contact.weights[k] * contact.weights[k] * world.particles[contact.particles[k]].inverseMass;
    return pushesCloth(world, world.bodies[contact.body]) ? response : 0;
}

void spread(World& world, const ClothContact& contact, Vec3 Particle::* member, const Vec3& impulse)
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

void weighClothContacts(World& world, const StepInput& /*input*/)
{
    for (ClothContact& contact : world.clothContacts) {
        const Body& body = world.bodies[contact.body];
        double normalResponse = clothResponse(world, contact);
        double slideResponse = normalResponse;
        if (pushesBody(world, body)) {
            const Vec3 lever = contact.arm.cross(contact.normal);
            normalResponse += body.inverseMass + lever.dot(body.inverseInertia * lever);
            // No direction of sliding turns the body more than this.
            slideResponse += body.inverseMass + contact.arm.squaredNorm() * body.inverseInertia.trace();
        }
        contact.normalMass = massFor(normalResponse);
        contact.slideMass = massFor(slideResponse);
    }
}

void relaxClothContacts(World& world)
{
    for (ClothContact& contact : world.clothContacts) {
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
        if (pushesCloth(world, body))
            spread(world, contact, &Particle::v, impulse);
        if (pushesBody(world, body))
            body.kick(body.velocity, -impulse, -contact.arm.cross(impulse));
    }
}

void pushClothOut(World& world, const StepInput& /*input*/)
{
    for (const ClothContact& contact : world.clothContacts) {
        if (contact.gap >= 0)
            continue;
        const double missing = -world.settings.bias * contact.gap -
                               contact.normal.dot(contact.blend(world.particles, &Particle::push));
        if (missing > 0)
            spread(world, contact, &Particle::push,
                   missing * massFor(clothResponse(world, contact)) * contact.normal);
    }
}

} // namespace dtlab
