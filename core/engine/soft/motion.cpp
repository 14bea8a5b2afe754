#include "core/engine/soft/motion.h"

#include "core/engine/soft/elasticity.h"

#include <cmath>

namespace dtlab {
namespace {

/// v += dt F / m, for the elastic force F as it is now.
void applyElasticForces(World& world, SoftBody& soft, double dt)
{
    const auto kick = [&](int particle, const Vec3& force) {
        world.particles[particle].v += dt * world.particles[particle].inverseMass * force;
    };
    if (soft.hasSprings) {
        for (const Link& link : soft.links) {
            const Vec3 force = link.springForce(world.particles);
            kick(link.a, force);
            kick(link.b, -force);
        }
    }
    for (const Tetrahedron& tetrahedron : soft.tetrahedra) {
        const Mat3x4 forces =
            elasticForces(tetrahedron, soft.material, deformationOf(tetrahedron, world.particles));
        for (int i = 0; i < 4; ++i)
            kick(tetrahedron.corners[i], forces.col(i));
    }
    soft.work.evaluations += soft.hasSprings ? std::ssize(soft.links) : std::ssize(soft.tetrahedra);
}

} // namespace

/// The explicit forces on the particles of soft bodies:
///
///     v = exp(-drag dt) v + dt (g + F / m)
///
/// The elastic force F is added here only with semi-implicit Euler. Backward Euler leaves it to
/// solveSoftBodies, and XPBD to solveElements.
void integrateSoftVelocities(World& world, const StepInput& input)
{
    for (SoftBody& soft : world.softBodies) {
        const double decay = std::exp(-soft.drag * input.dt);
        for (Particle& p : world.particlesOf(soft))
            p.v = decay * p.v + input.dt * world.gravity;
        if (!soft.isImplicit && soft.model != SoftModel::Xpbd)
            applyElasticForces(world, soft, input.dt);
    }
}

/// Moves the particles of soft bodies by the velocity that their elasticity and contacts have left them:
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
