#pragma once

#include "concepts.h"

namespace dtlab {

/// Semi-implicit Euler: change the velocity first, then move by the new velocity.
///
///     v(n+1) = v(n) + dt a(t(n), x(n), v(n))
///     x(n+1) = x(n) + dt v(n+1)
///
/// First order, at forward Euler's cost, but symplectic: an oscillator's energy wobbles and stays.
template <class Vector, Acceleration<Vector> A>
Motion<Vector> semiImplicitEuler(const A& a, double t, const Motion<Vector>& now, double dt)
{
    // [shown]
    const Vector v = now.v + dt * a(t, now.x, now.v);
    const Vector x = now.x + dt * v; // the new v
    // [/shown]
    return {x, v};
}

} // namespace dtlab
