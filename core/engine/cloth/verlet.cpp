#include "core/engine/cloth/verlet.h"

#include <cmath>
#include <utility>

namespace dtlab {

void startClothHistory(World& world, const StepInput& input)
{
    if (world.lastSubstep > 0)
        return;
    world.lastSubstep = input.dt;
    for (Particle& p : world.clothParticles())
        p.xPrev = p.x - input.dt * p.v;
}

/// x - xPrev is a velocity times the last sub-step, and that velocity belongs to the middle of it.
/// Scaling it is not quite enough: the middle of the new sub-step comes sooner or later, and gravity
/// acts for the difference.
void rescaleClothHistory(World& world, const StepInput& input)
{
    const double dt = input.dt;
    const double dtPrev = std::exchange(world.lastSubstep, dt);
    if (dt == dtPrev)
        return;
    for (Particle& p : world.clothParticles())
        if (p.inverseMass > 0)
            p.xPrev = p.x - dt * ((p.x - p.xPrev) / dtPrev + (dtPrev - dt) / 2 * world.gravity);
}

///     x(n+1) = 2 x(n) - x(n-1) + dt^2 g
void predictCloth(World& world, const StepInput& input)
{
    const Vec3 fall = input.dt * input.dt * world.gravity;
    for (const Cloth& cloth : world.cloths) {
        const double kept = std::exp(-cloth.drag * input.dt);
        for (Particle& p : world.particlesOf(cloth))
            if (p.inverseMass > 0)
                p.xPrev = std::exchange(p.x, p.x + kept * (p.x - p.xPrev) + fall);
    }
}

void deriveClothVelocities(World& world, const StepInput& input)
{
    const double perDt = 1 / input.dt;
    for (Particle& p : world.clothParticles())
        p.v = perDt * (p.x - p.xPrev);
}

/// Verlet has no velocity to keep a contact's impulse in. Unless it is written into the two
/// positions, the next prediction knows nothing of it.
void writeBackClothHistory(World& world, const StepInput& input)
{
    for (Particle& p : world.clothParticles()) {
        p.x = p.xPrev + input.dt * p.v + p.push;
        p.xPrev = p.x - input.dt * p.v;
        p.push.setZero();
    }
}

} // namespace dtlab
