#include "core/engine/measurements.h"

#include <algorithm>

namespace dtlab {
namespace {

/// A rigid body has the kinetic energy (m v^2 + w · I w) / 2, and a spring the potential k extension^2 / 2.
void measureBodies(const World& world, Measurements& total)
{
    for (const Body& body : world.bodies) {
        if (body.fixed)
            continue;
        const Vec3 localW = body.axes.transpose() * body.velocity.w;
        total.kinetic +=
            (body.mass * body.velocity.v.squaredNorm() + body.inertia.dot(localW.cwiseAbs2())) / 2;
        total.potential -= body.mass * world.gravity.dot(body.x);
        total.mass += body.mass;
        total.awake += body.asleep ? 0 : 1;
    }
    for (const SpringSpec& spring : world.springs) {
        const double extension = (world.bodies[spring.body].x - spring.anchor).norm() - spring.length;
        total.potential += spring.stiffness * extension * extension / 2;
    }
}

/// Only the first `structuralLinks` of its links count for stretch.
void measureLattice(const World& world, const Lattice& lattice, int structuralLinks, Measurements& total)
{
    total.mass += lattice.size * lattice.particleMass;
    Eigen::AlignedBox3d bounds;
    for (const Particle& particle : world.particlesOf(lattice)) {
        bounds.extend(particle.x);
        total.kinetic += lattice.particleMass * particle.v.squaredNorm() / 2;
        total.potential -= lattice.particleMass * world.gravity.dot(particle.x);
    }
    total.spread += bounds.diagonal().norm();
    for (int i = 0; i < std::ssize(lattice.links); ++i) {
        const Link& link = lattice.links[i];
        const double extension =
            (world.particles[link.a].x - world.particles[link.b].x).norm() - link.restLength;
        if (link.compliance > 0)
            total.potential += extension * extension / (2 * link.compliance);
        if (i < structuralLinks)
            total.stretch = std::max(total.stretch, extension / link.restLength);
    }
}

/// Counts the points that push, and finds the deepest penetration.
void measureContacts(const World& world, Measurements& total)
{
    for (const Manifold& manifold : world.manifolds) {
        total.contacts += static_cast<int>((manifold.normalImpulse.array() > 0).count());
        for (const ContactPoint& point : manifold.points())
            total.penetration = std::max(total.penetration, -point.separation);
    }
    for (const ParticleContact& contact : world.particleContacts) {
        total.contacts += contact.normalImpulse > 0 ? 1 : 0;
        total.penetration = std::max(total.penetration, -contact.separation);
    }
}

/// The fraction of the points between bodies whose feature ID was not there a sub-step before.
double turnover(const World& world)
{
    int points = 0;
    int kept = 0;
    for (const Manifold& manifold : world.manifolds) {
        points += manifold.count;
        if (const Manifold* previous = previousManifold(world, manifold))
            for (const ContactPoint& point : manifold.points())
                kept += std::ranges::count(previous->points(), point.featureId, &ContactPoint::featureId) > 0
                            ? 1
                            : 0;
    }
    return points == 0 ? 0 : 1 - static_cast<double>(kept) / points;
}

} // namespace

Measurements measure(const World& world)
{
    Measurements total{.support = world.lastStep.support,
                       .weight = world.lastStep.weight,
                       .step = world.lastStep.dt,
                       .room = static_cast<int>(world.pairs.capacity())};
    measureBodies(world, total);
    for (const Cloth& cloth : world.cloths)
        measureLattice(world, cloth, cloth.structuralLinks, total);
    for (const SoftBody& soft : world.softBodies)
        measureLattice(world, soft, 0, total);
    measureContacts(world, total);
    total.turnover = turnover(world);
    return total;
}

Centre centreOf(const World& world, int object)
{
    if (const std::optional<int> body = world.bodyOf(object))
        return {world.bodies[*body].x, world.bodies[*body].velocity.v};
    Centre centre;
    if (const Lattice* lattice = world.latticeOf(object)) {
        for (const Particle& particle : world.particlesOf(*lattice)) {
            centre.x += particle.x;
            centre.v += particle.v;
        }
        centre = {centre.x / lattice->size, centre.v / lattice->size};
    }
    return centre;
}

/// The same pair's manifold in the sub-step before, if it had one.
const Manifold* previousManifold(const World& world, const Manifold& manifold)
{
    const auto found = std::ranges::lower_bound(world.oldManifolds, manifold.bodies(), {}, &Manifold::bodies);
    return found != world.oldManifolds.end() && found->bodies() == manifold.bodies() ? &*found : nullptr;
}

} // namespace dtlab
