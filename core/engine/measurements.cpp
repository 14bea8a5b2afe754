#include "core/engine/measurements.h"

#include "core/engine/soft/elasticity.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace dtlab {
namespace {

/// A spring has the potential energy k extension^2 / 2.
double energyOf(const World& world, const Spring& spring)
{
    const double extension =
        spring.span(world.bodies[spring.a].x, world.bodies[spring.b].x).norm() - spring.length;
    return spring.stiffness * extension * extension / 2;
}

void measureBody(const World& world, const Body& body, Measurements& total)
{
    if (body.fixed)
        return;
    total.kinetic += body.kineticEnergy();
    total.potential -= body.mass * world.gravity.dot(body.x);
    total.momentum += body.mass * body.velocity.v;
    total.mass += body.mass;
    total.awake += body.asleep ? 0 : 1;
}

/// The particles' momentum, and their energy of motion and of height.
void measureParticles(const World& world, const Lattice& lattice, Measurements& total)
{
    total.mass += lattice.size * lattice.particleMass;
    total.work += lattice.work;
    Eigen::AlignedBox3d bounds;
    for (const Particle& particle : world.particlesOf(lattice)) {
        const double mass = lattice.massOf(particle);
        bounds.extend(particle.x);
        total.momentum += mass * particle.v;
        total.kinetic += mass * particle.v.squaredNorm() / 2;
        total.potential -= mass * world.gravity.dot(particle.x);
    }
    total.spread += bounds.diagonal().norm();
}

/// A link holds the energy tension × extension / 2, and a spring's tension is extension / compliance. A
/// tetrahedron holds volume × stress : strain / 2. In XPBD, the stress is the one that the solver applied, as
/// for cloth below.
void measureSoftBody(const World& world, const SoftBody& soft, Measurements& total)
{
    measureParticles(world, soft, total);
    for (std::size_t i = 0; soft.hasSprings && i < soft.links.size(); ++i) {
        const double extension = soft.links[i].extension(world.particles);
        total.potential += extension * extension / (2 * soft.links[i].compliance);
    }
    for (std::size_t i = 0; i < soft.tetrahedra.size(); ++i) {
        const Tetrahedron& tetrahedron = soft.tetrahedra[i];
        const Mat3 strain = deformationOf(tetrahedron, world.particles).strain;
        total.potential +=
            soft.constraintStep > 0
                ? -soft.constraints[i].impulse.dot(packed(strain)) / (2 * soft.constraintStep)
                : tetrahedron.volume * soft.material.stressAt(strain).cwiseProduct(strain).sum() / 2;
    }
}

/// 1 / dt^2 of the last sub-step; 0 before the first.
double perSubstepSquared(const World& world)
{
    return world.lastSubstep > 0 ? 1 / (world.lastSubstep * world.lastSubstep) : 0;
}

/// In PBD and XPBD, a link's tension is what the solver applied: -lambda / dt^2. Once XPBD has converged,
/// that is extension / compliance. Before that the link acts as a softer spring, and dividing by its
/// compliance would turn a small error into a huge energy.
void measureCloth(const World& world, const Cloth& cloth, Measurements& total)
{
    measureParticles(world, cloth, total);
    const double perDtSquared = perSubstepSquared(world);
    for (int i = 0; i < std::ssize(cloth.links); ++i) {
        const Link& link = cloth.links[i];
        const double extension = link.extension(world.particles);
        const double tension = cloth.hasSprings ? extension / link.compliance : -link.lambda * perDtSquared;
        total.potential += tension * extension / 2;
        if (i < cloth.structuralLinks)
            total.stretch = std::max(total.stretch, extension / link.restLength);
    }
    // To move a particle back by C in one sub-step takes the force m C / dt^2. So a tether is a spring too.
    for (const Tether& tether : cloth.tethers) {
        const double distance = (world.particles[tether.particle].x - world.particles[tether.pin].x).norm();
        const double c = std::max(distance - tether.maxLength, 0.0);
        total.potential += cloth.particleMass * perDtSquared * c * c / 2;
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
        total.contacts += contact.normalImpulse > 0 && !contact.isKnot ? 1 : 0;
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
                       .work = world.lastStep.work,
                       .step = world.lastStep.dt,
                       .room = static_cast<int>(world.pairs.capacity())};
    for (const Body& body : world.bodies)
        measureBody(world, body, total);
    for (const Spring& spring : world.springs)
        total.potential += energyOf(world, spring);
    for (const Joint& joint : world.joints)
        total.jointGap = std::max(total.jointGap, joint.isRope ? 0 : joint.gap(world.bodies));
    for (const Cloth& cloth : world.cloths)
        measureCloth(world, cloth, total);
    for (const SoftBody& soft : world.softBodies)
        measureSoftBody(world, soft, total);
    measureContacts(world, total);
    total.turnover = turnover(world);
    return total;
}

std::vector<double> energiesOf(const World& world)
{
    std::vector<double> energies(world.objectCount());
    const auto note = [&](int object, const auto& measureIt, const auto& part) {
        Measurements own;
        measureIt(world, part, own);
        energies[object] = own.energy();
    };
    for (int body = 0; body < std::ssize(world.presentBodies()); ++body)
        note(world.objectOfBody(body), measureBody, world.bodies[body]);
    int object = world.sceneBodies;
    for (const Cloth& cloth : world.cloths)
        note(object++, measureCloth, cloth);
    for (const SoftBody& soft : world.softBodies)
        note(object++, measureSoftBody, soft);
    for (const Spring& spring : world.springs) {
        const bool isShared = !world.bodies[spring.a].fixed && !world.bodies[spring.b].fixed;
        for (const int body : {spring.a, spring.b})
            if (!world.bodies[body].fixed)
                energies[body] += energyOf(world, spring) / (isShared ? 2 : 1);
    }
    return energies;
}

/// The greatest strain of a structural link, beyond what its compliance allows at its tension. Springs have
/// none, since nothing solves for their length.
double unsolvedStretch(const World& world, const Cloth& cloth)
{
    double greatest = 0;
    for (int i = 0; !cloth.hasSprings && i < cloth.structuralLinks; ++i) {
        const Link& link = cloth.links[i];
        const double allowed = link.compliance * std::max(-link.lambda, 0.0) * perSubstepSquared(world);
        greatest = std::max(greatest, (link.extension(world.particles) - allowed) / link.restLength);
    }
    return greatest;
}

double tiltOf(const Body& body)
{
    return std::acos(std::clamp(body.axes(1, 1), -1.0, 1.0)) * 180 / std::numbers::pi;
}

Centre centreOf(const World& world, int object)
{
    if (const std::optional<int> body = world.bodyOf(object))
        return {world.bodies[*body].x, world.bodies[*body].velocity.v};
    Centre centre;
    if (const Lattice* lattice = world.latticeOf(object)) {
        for (const Particle& particle : world.particlesOf(*lattice)) {
            const double weight = lattice->massOf(particle) / lattice->particleMass;
            centre.x += weight * particle.x;
            centre.v += weight * particle.v;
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
