#include "core/engine/soft/motion.h"

namespace dtlab {

void accelerateSoftBodies(World& world, const StepInput& input)
{
    for (const SoftBody& soft : world.softBodies) {
        for (Particle& p : world.particlesOf(soft))
            p.v += input.dt * world.gravity;
        if (soft.integrator == SoftIntegrator::BackwardEuler)
            continue;
        for (const Link& link : soft.links) {
            const Vec3 change = input.dt / soft.particleMass * link.springForce(world.particles);
            world.particles[link.a].v += change;
            world.particles[link.b].v -= change;
        }
    }
}

void moveSoftBodies(World& world, const StepInput& input)
{
    for (const SoftBody& soft : world.softBodies) {
        for (Particle& p : world.particlesOf(soft)) {
            p.x += input.dt * p.v;
            p.xPrev = p.x;
        }
    }
}

} // namespace dtlab
