#include "core/engine/soft/backward_euler.h"

#include "core/base/hot.h"
#include "core/engine/soft/conjugate_gradients.h"
#include "core/engine/soft/soft_contacts.h"

#include <algorithm>

namespace dtlab {
namespace {

bool isImplicit(const SoftBody& soft)
{
    return soft.integrator == SoftIntegrator::BackwardEuler;
}

/// A spring of stiffness k along the unit vector n, stretched from its rest length L to l, has the force
/// f = k (l - L) n, and the stiffness matrix
///
///     K = k n n' + k (1 - L/l) (I - n n')
///
/// The second term is negative when the spring is compressed. It is then left out, because conjugate
/// gradients need a positive definite matrix. This adds dt f and dt^2 K to the system.
void addSpring(World& world, const Link& link, double dt)
{
    constexpr double minLength = 1e-9; // Of the rest length, so that a collapsed spring does not divide by 0.
    SoftSystem& system = world.softSystem;
    const Vec3 d = world.particles[link.b].x - world.particles[link.a].x;
    const double length = std::max(d.norm(), minLength * link.restLength);
    const double k = 1 / link.compliance;
    const double transverse = dt * dt * k * std::max(0.0, 1 - link.restLength / length);
    const SoftSystem::Spring spring{link.a - world.firstSoftParticle, link.b - world.firstSoftParticle,
                                    d / length, dt * dt * k - transverse, transverse};
    system.springs.push(spring);

    const Vec3 impulse = dt * k * (length - link.restLength) * spring.direction;
    system.momentum[spring.a] += impulse;
    system.momentum[spring.b] -= impulse;
    Mat3 block = spring.axial * spring.direction * spring.direction.transpose();
    block.diagonal().array() += transverse;
    system.diagonal[spring.a] += block;
    system.diagonal[spring.b] += block;
}

/// Builds (M + dt^2 K) v_new = M v + dt f, without contacts.
DTLAB_HOT void assembleSystem(World& world, double dt)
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
    // A warm start: the first guess is that each velocity changes as it did last time.
    for (int i = 0; i < system.unknowns; ++i)
        system.velocity[i] += system.lastChange[i];
}

/// Copies the solution to the particles. The solve is not exact, and the sum of its residuals is momentum
/// that has gone missing. That is given back evenly, or the error would push the whole body along.
void storeVelocities(World& world, const SoftBody& soft)
{
    SoftSystem& system = world.softSystem;
    const int first = soft.first - world.firstSoftParticle;
    Vec3 lostMomentum = Vec3::Zero();
    for (int i = 0; i < soft.size; ++i)
        lostMomentum += system.residual[first + i];
    for (int i = 0; i < soft.size; ++i) {
        Vec3& v = world.particles[soft.first + i].v;
        system.lastChange[first + i] =
            system.velocity[first + i] + lostMomentum / (soft.size * soft.particleMass) - v;
        v += system.lastChange[first + i];
    }
}

} // namespace

/// Linearised backward Euler, which uses the spring force at the end of the step. With the present force f
/// and the stiffness matrix K = -df/dx, that is f - K dt v_new to first order. For the mass matrix M:
///
///     (M + dt^2 K) v_new = M v + dt f
///
/// Contacts must be part of this system. Applied after it, they would stop only the outer layer of particles,
/// and the next would pass through it. But which contacts push depends on the answer. So this is an active
/// set method: guess, solve, correct the guess, and repeat until it no longer changes.
void solveSoftBodies(World& world, const StepInput& input)
{
    constexpr int maxSolves = 8;                  // The set can cycle, and the contact solver follows anyway.
    constexpr double toleratedAcceleration = 0.1; // m/s^2: a hundredth of gravity.
    if (std::ranges::none_of(world.softBodies, isImplicit))
        return;

    assembleSystem(world, input.dt);
    addSoftContacts(world, input.dt);
    for (int solves = 1;; ++solves) {
        conjugateGradients(world.softSystem, input.dt * world.gravity, toleratedAcceleration * input.dt);
        if (solves == maxSolves || !updateActiveSet(world))
            break;
    }
    applySoftContacts(world);
    for (const SoftBody& soft : world.softBodies)
        if (isImplicit(soft))
            storeVelocities(world, soft);
}

} // namespace dtlab
