#include "core/engine/soft/backward_euler.h"

#include "core/base/hot.h"
#include "core/engine/particles/coupling.h"
#include "core/engine/soft/conjugate_gradients.h"
#include "core/engine/soft/soft_contacts.h"

#include <algorithm>

namespace dtlab {
namespace {

bool isImplicit(const SoftBody& soft)
{
    return soft.integrator == SoftIntegrator::BackwardEuler;
}

/// A spring of stiffness k along n, stretched from L to l, has the stiffness matrix
///
///     K = k n n' + k (1 - L/l) (I - n n')
///
/// The second term is negative when it is compressed, which conjugate gradients cannot bear; then it is left
/// out.
void addSpring(World& world, const Link& link, double dt)
{
    SoftSystem& system = world.softSystem;
    const Vec3 apart = world.particles[link.b].x - world.particles[link.a].x;
    const double length = std::max(apart.norm(), 1e-9 * link.length);
    const double k = 1 / link.compliance;
    const double across = dt * dt * k * std::max(0.0, 1 - link.length / length);
    const SoftSystem::Spring spring{link.a - world.firstSoftParticle, link.b - world.firstSoftParticle,
                                    apart / length, dt * dt * k - across, across};
    system.springs.push(spring);

    const Vec3 impulse = dt * k * (length - link.length) * spring.direction;
    system.momentum[spring.a] += impulse;
    system.momentum[spring.b] -= impulse;
    Mat3 block = spring.along * spring.direction * spring.direction.transpose();
    block.diagonal().array() += across;
    system.stiffness[spring.a] += block;
    system.stiffness[spring.b] += block;
}

DTLAB_HOT void assemble(World& world, double dt)
{
    SoftSystem& system = world.softSystem;
    system.unknowns = 0;
    system.springs.clear();
    for (const SoftBody& soft : world.softBodies) {
        for (const Particle& p : world.particlesOf(soft))
            addUnknown(system, soft.particleMass * Mat3::Identity(), p.v);
        if (isImplicit(soft))
            for (const Link& link : soft.links)
                addSpring(world, link, dt);
    }
    // The first guess is that each velocity changes as it did last time.
    for (int i = 0; i < system.unknowns; ++i)
        system.velocity[i] += system.lastChange[i];
}

/// The solve stops short of exactness. What it got wrong must not add up to a push on the whole body.
void commit(World& world, const SoftBody& soft)
{
    SoftSystem& system = world.softSystem;
    const int first = soft.first - world.firstSoftParticle;
    Vec3 lost = Vec3::Zero();
    for (int i = 0; i < soft.size; ++i)
        lost += system.residual[first + i];
    for (int i = 0; i < soft.size; ++i) {
        Vec3& v = world.particles[soft.first + i].v;
        system.lastChange[first + i] =
            system.velocity[first + i] + lost / (soft.size * soft.particleMass) - v;
        v += system.lastChange[first + i];
    }
}

} // namespace

/// Backward Euler wants the force at the end of the step. To first order that is f - K dt v', so
///
///     (M + dt^2 K) v' = M v + dt f
///
/// Contacts must be part of this system. Applied after it, they would stop the outer layer alone,
/// and the next one would pass through it. But which of them press depends on the answer, so the
/// solve is repeated until that no longer changes.
void solveSoftBodies(World& world, const StepInput& input)
{
    constexpr int mostRounds = 8;
    constexpr double toleratedAcceleration = 0.1; // m/s^2: a hundredth of gravity.
    if (std::ranges::none_of(world.softBodies, isImplicit))
        return;

    assemble(world, input.dt);
    openSoftContacts(world, input.dt);
    for (int round = 1;; ++round) {
        conjugateGradients(world.softSystem, input.dt * world.gravity, toleratedAcceleration * input.dt);
        if (round == mostRounds || !reviseSoftContacts(world))
            break;
    }
    applySoftContacts(world);
    for (const SoftBody& soft : world.softBodies)
        if (isImplicit(soft))
            commit(world, soft);
}

} // namespace dtlab
