#include "core/engine/measurements.h"

#include <algorithm>

namespace dtlab {
namespace {

void measureBodies(const World& world, Measurements& total)
{
    for (const Body& body : world.bodies) {
        if (body.fixed)
            continue;
        const Vec3 ownSpin = body.axes.transpose() * body.velocity.w;
        total.kinetic +=
            (body.mass * body.velocity.v.squaredNorm() + body.inertia.dot(ownSpin.cwiseAbs2())) / 2;
        total.potential -= body.mass * world.gravity.dot(body.x);
        total.awake += body.asleep ? 0 : 1;
    }
    for (const SpringSpec& spring : world.springs) {
        const double extension = (world.bodies[spring.body].x - spring.anchor).norm() - spring.length;
        total.potential += spring.stiffness * extension * extension / 2;
    }
}

void measureCloth(const World& world, const Cloth& cloth, Measurements& total)
{
    for (const Particle& particle : world.particlesOf(cloth)) {
        total.kinetic += cloth.particleMass * particle.v.squaredNorm() / 2;
        total.potential -= cloth.particleMass * world.gravity.dot(particle.x);
    }
    for (int i = 0; i < std::ssize(cloth.links); ++i) {
        const Link& link = cloth.links[i];
        const double extension = (world.particles[link.a].x - world.particles[link.b].x).norm() - link.length;
        if (link.compliance > 0)
            total.potential += extension * extension / (2 * link.compliance);
        if (i < cloth.weaveLinks)
            total.stretch = std::max(total.stretch, extension / link.length);
    }
}

void measureContacts(const World& world, Measurements& total)
{
    for (const Manifold& manifold : world.manifolds) {
        total.contacts += static_cast<int>((manifold.impulse.array() > 0).count());
        for (const ContactPoint& point : manifold.points())
            total.penetration = std::max(total.penetration, -point.gap);
    }
    for (const ClothContact& contact : world.clothContacts) {
        total.contacts += contact.impulse > 0 ? 1 : 0;
        total.penetration = std::max(total.penetration, -contact.gap);
    }
}

} // namespace

Measurements measure(const World& world)
{
    Measurements total;
    measureBodies(world, total);
    for (const Cloth& cloth : world.cloths)
        measureCloth(world, cloth, total);
    measureContacts(world, total);
    return total;
}

std::array<double, 2> verticalMotion(const World& world, int object)
{
    if (object < world.groundIndex())
        return {world.bodies[object].x.y(), world.bodies[object].velocity.v.y()};
    const Cloth& cloth = world.cloths[object - world.groundIndex()];
    std::array<double, 2> mean{};
    for (const Particle& particle : world.particlesOf(cloth)) {
        mean[0] += particle.x.y() / cloth.size();
        mean[1] += particle.v.y() / cloth.size();
    }
    return mean;
}

} // namespace dtlab
