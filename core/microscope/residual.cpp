#include "core/microscope/residual.h"

#include "core/engine/cloth/constraints.h"
#include "core/engine/contact/prepare.h"
#include "core/engine/particles/coupling.h"
#include "core/engine/soft/xpbd_elements.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace dtlab {
namespace {

/// A constraint that can only push is satisfied where it has nothing to do, and would have to pull.
double oneSided(double shortfall, double impulse)
{
    return impulse > 0 ? std::abs(shortfall) : std::max(shortfall, 0.0);
}

double manifoldResidual(const Manifold& manifold, const World& world, bool isPush)
{
    const auto which = isPush ? &Body::pushVelocity : &Body::velocity;
    const Vec4 shortfall =
        (isPush ? manifold.pushBias : manifold.biasVelocity) -
        normalVelocities(manifold, world.bodies[manifold.a].*which, world.bodies[manifold.b].*which);
    double worst = 0;
    for (int i = 0; i < manifold.count; ++i)
        worst = std::max(worst,
                         oneSided(shortfall[i], (isPush ? manifold.pushImpulse : manifold.normalImpulse)[i]));
    return worst;
}

/// Of the rows that hold its anchors together. A hinge's other rows are in rad/s, and a motor may stall.
double jointResidual(const Joint& joint, const World& world, bool isPush)
{
    const auto which = isPush ? &Body::pushVelocity : &Body::velocity;
    const Vec6 shortfall = (isPush ? joint.pushBias : joint.biasVelocity) -
                           joint.velocities(world.bodies[joint.a].*which, world.bodies[joint.b].*which);
    if (joint.kind != JointKind::Distance)
        return shortfall.head<3>().norm();
    const double impulse = (isPush ? joint.pushImpulse : joint.impulse)[Joint::lastRow];
    return joint.isRope ? oneSided(-shortfall[Joint::lastRow], -impulse)
                        : std::abs(shortfall[Joint::lastRow]);
}

/// XPBD has converged when C + alphaTilde lambda = 0. Plain PBD aims at C = 0.
double linkResidual(const Link& link, const Cloth& cloth, const World& world, double dt, bool isBeforeFirst)
{
    const double c = link.extension(world.particles);
    const bool remembers = cloth.model != ClothModel::Pbd && !isBeforeFirst;
    return std::abs(c + (remembers ? link.compliance / complianceTimeSquared(cloth, dt) * link.lambda : 0));
}

void appendParts(Parts& parts, Part::Kind kind, std::size_t count, int object = 0)
{
    for (int index = 0; std::cmp_less(index, count); ++index)
        parts.push_back({kind, index, object});
}

} // namespace

Parts partsOf(Solver solver, const World& world)
{
    using enum Part::Kind;
    Parts parts;
    int object = world.sceneBodies;
    switch (solver) {
    case Solver::None: break;
    case Solver::Velocities:
    case Solver::PushVelocities:
        appendParts(parts, Joint, world.joints.size());
        std::erase_if(parts, [&](const Part& part) { return !world.joints[part.index].isActive; });
        appendParts(parts, Manifold, world.manifolds.size());
        if (solver == Solver::PushVelocities)
            break;
        appendParts(parts, TautLink, world.tautLinks.size());
        object += static_cast<int>(world.cloths.size());
        for (const SoftBody& soft : world.softBodies)
            appendParts(parts, Element, soft.constraints.size(), object++);
        appendParts(parts, ParticleContact, world.particleContacts.size());
        break;
    case Solver::Positions:
        for (const Cloth& cloth : world.cloths) {
            appendParts(parts, Tether, cloth.hasSprings ? 0 : cloth.tethers.size(), object);
            appendParts(parts, Link, cloth.hasSprings ? 0 : cloth.links.size(), object++);
        }
        break;
    case Solver::ConjugateGradients:
        for (int index = 0; index < std::ssize(world.particles); ++index)
            if (world.latticeOf(world.objectOfParticle(index))->isImplicit)
                parts.push_back({Particle, index});
        break;
    }
    return parts;
}

double residualOf(Solver solver, const Part& part, const World& world, double dt, bool isBeforeFirst)
{
    const bool isPush = solver == Solver::PushVelocities;
    switch (part.kind) {
    case Part::Kind::Manifold: return manifoldResidual(world.manifolds[part.index], world, isPush);
    case Part::Kind::Joint: return jointResidual(world.joints[part.index], world, isPush);
    case Part::Kind::ParticleContact: {
        const ParticleContact& contact = world.particleContacts[part.index];
        const double shortfall = contact.biasVelocity - contact.normal.dot(relativeVelocity(world, contact));
        return contact.normalMass == 0 ? 0
               : contact.isKnot        ? std::abs(shortfall)
                                       : oneSided(shortfall, contact.normalImpulse);
    }
    case Part::Kind::Link:
        return linkResidual(clothOf(part, world).links[part.index], clothOf(part, world), world, dt,
                            isBeforeFirst);
    case Part::Kind::Tether: {
        const Tether& tether = clothOf(part, world).tethers[part.index];
        return std::max(0.0, (world.particles[tether.particle].x - world.particles[tether.pin].x).norm() -
                                 tether.maxLength);
    }
    case Part::Kind::TautLink: {
        const TautLink& taut = world.tautLinks[part.index];
        const double u = taut.direction.dot(world.particles[taut.b].v - world.particles[taut.a].v);
        return oneSided(u - taut.mostSpeed - taut.softness * taut.impulse, taut.impulse);
    }
    case Part::Kind::Element: { // A rate of strain, times the tetrahedron's size, is a speed.
        const SoftBody& soft = softBodyOf(part, world);
        return elementShortfall(soft, part.index, world.particles, dt).norm() *
               std::cbrt(soft.tetrahedra[part.index].volume);
    }
    case Part::Kind::Particle: {
        const ImplicitSystem& system = world.implicitSystem;
        const int unknown = system.unknownOfParticle[part.index];
        return unknown < 0 ? 0 : system.inverseMass[unknown] * system.residual[unknown].norm();
    }
    case Part::Kind::Body: break;
    }
    return 0;
}

double meanResidual(Solver solver, const World& world, double dt, bool isBeforeFirst)
{
    const Parts parts = partsOf(solver, world);
    double mean = 0;
    for (const Part& part : parts)
        mean += residualOf(solver, part, world, dt, isBeforeFirst) / static_cast<double>(parts.size());
    return mean;
}

} // namespace dtlab
