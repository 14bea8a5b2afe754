#include "core/engine/cloth/verlet.h"

#include <cmath>
#include <utility>

namespace dtlab {

/// Verlet needs a history of two positions, but a scene gives a position and a velocity. So before the very
/// first sub-step, the previous position is made up:
///
///     xPrev = x - dt v
void startClothHistory(World& world, const StepInput& input)
{
    if (world.lastSubstep > 0)
        return;
    world.lastSubstep = input.dt;
    for (Particle& p : world.clothParticles())
        p.xPrev = p.x - input.dt * p.v;
}

/// Time-corrected Verlet. x - xPrev is the move of a sub-step of length dtPrev, so when the length changes
/// to dt, the same move would mean another velocity. It is rescaled:
///
///     xPrev = x - dt ((x - xPrev) / dtPrev + g (dtPrev - dt) / 2)
///
/// The last term is there because the velocity belongs to the middle of the sub-step. That middle moves by
/// (dtPrev - dt) / 2, and gravity acts for the difference.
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

/// Position Verlet moves each particle as if it had no links and no contacts:
///
///     x(n+1) = x(n) + decay (x(n) - x(n-1)) + dt^2 g,   decay = exp(-drag dt)
///
/// Without drag, that is 2 x(n) - x(n-1) + dt^2 g. Pinned particles stay where they are.
void predictCloth(World& world, const StepInput& input)
{
    const Vec3 fall = input.dt * input.dt * world.gravity;
    for (const Cloth& cloth : world.cloths) {
        const double decay = std::exp(-cloth.drag * input.dt);
        for (Particle& p : world.particlesOf(cloth))
            if (p.inverseMass > 0)
                p.xPrev = std::exchange(p.x, p.x + decay * (p.x - p.xPrev) + fall);
    }
}

/// The contact solver works on velocities, and Verlet stores none. So one is derived from the move that the
/// prediction and the constraints have just made:
///
///     v = (x - xPrev) / dt
void deriveClothVelocities(World& world, const StepInput& input)
{
    const double perDt = 1 / input.dt;
    for (Particle& p : world.clothParticles())
        p.v = perDt * (p.x - p.xPrev);
}

/// Contacts have corrected v, but the next prediction reads only the two positions. So the move is redone
/// with the corrected velocity, and the history is rewritten to match:
///
///     x = xPrev + dt v,   xPrev = x - dt v
///
/// The push out of a penetration shifts both positions alike, and so adds no velocity.
void writeBackClothHistory(World& world, const StepInput& input)
{
    for (Particle& p : world.clothParticles()) {
        p.x = p.xPrev + input.dt * p.v + p.push;
        p.xPrev = p.x - input.dt * p.v;
        p.push.setZero();
    }
}

} // namespace dtlab
