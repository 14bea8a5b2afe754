#include "core/engine/soft/motion.h"

namespace dtlab {

/// The explicit forces on the particles of soft bodies:
///
///     v += dt (g + F / m)
///
/// The spring force F is added here only with semi-implicit Euler. Backward Euler leaves it to
/// solveSoftBodies.
void integrateSoftVelocities(World& world, const StepInput& input)
{
    for (const SoftBody& soft : world.softBodies) {
        for (Particle& p : world.particlesOf(soft))
            p.v += input.dt * world.gravity;
        if (soft.integrator == SoftIntegrator::BackwardEuler)
            continue;
        for (const Link& link : soft.links) {
            const Vec3 dv = input.dt / soft.particleMass * link.springForce(world.particles);
            world.particles[link.a].v += dv;
            world.particles[link.b].v -= dv;
        }
    }
}

/// Moves the particles of soft bodies by the velocity that springs and contacts have left them:
///
///     x += dt v
///
/// xPrev is kept equal to x, because collision detection and Link::springForce read it, as they do for cloth.
void integrateSoftPositions(World& world, const StepInput& input)
{
    for (const SoftBody& soft : world.softBodies) {
        for (Particle& p : world.particlesOf(soft)) {
            p.x += input.dt * p.v;
            p.xPrev = p.x;
        }
    }
}

} // namespace dtlab
