#pragma once

#include "concepts.h"

namespace dtlab {

/// Velocity Verlet: half a kick, a whole drift, half a kick.
///
///     v(n+1/2) = v(n) + dt/2 a(n)
///     x(n+1)   = x(n) + dt v(n+1/2)
///     v(n+1)   = v(n+1/2) + dt/2 a(n+1)
///
/// The same positions as position Verlet, with less round-off. The closing acceleration opens
/// the next step, so it costs one evaluation. A force such as drag sees the guess v + dt a:
/// with the old velocity instead, the order would drop from two to one.
template <class Vector, Acceleration<Vector> A>
AcceleratedMotion<Vector> velocityVerlet(const A& force, double t, const AcceleratedMotion<Vector>& now,
                                         double dt)
{
    // [shown]
    const Vector vHalf = now.v + dt / 2 * now.a;
    const Vector x = now.x + dt * vHalf;
    const Vector vGuess = now.v + dt * now.a;
    const Vector a = force(t + dt, x, vGuess);
    const Vector v = vHalf + dt / 2 * a;
    // [/shown]
    return {x, v, a};
}

} // namespace dtlab
