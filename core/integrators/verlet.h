#pragma once

#include "concepts.h"

namespace dtlab {

/// What position Verlet carries from step to step: two positions, and no velocity.
template <class Vector>
struct VerletState {
    Vector x;
    Vector xPrev;
    Vector a;      ///< The acceleration at x.
    double dtPrev; ///< The step that led from xPrev to x.
};

/// Invents the position one step before the start, to second order.
template <class Vector, Acceleration<Vector> A>
VerletState<Vector> startVerlet(const A& acceleration, double t, const Motion<Vector>& start, double dt)
{
    const Vector a = acceleration(t, start.x, start.v);
    return {start.x, start.x - dt * start.v + dt * dt / 2 * a, a, dt};
}

/// The velocity at x. At a constant step it equals the central difference (x(n+1) - x(n-1)) / (2 dt).
template <class Vector>
Vector verletVelocity(const VerletState<Vector>& now)
{
    return (now.x - now.xPrev) / now.dtPrev + now.dtPrev / 2 * now.a;
}

/// Position Verlet: repeat the last move, and bend it by the acceleration.
///
///     x(n+1) = 2 x(n) - x(n-1) + dt^2 a(n)
///
/// When the step changes, the last move is scaled by dt / dtPrev, and dt^2 becomes dt (dt + dtPrev) / 2.
/// Second order, symplectic and reversible, for one evaluation a step.
template <class Vector, Acceleration<Vector> A>
VerletState<Vector> verlet(const A& acceleration, double t, const VerletState<Vector>& now, double dt)
{
    const auto& [x, xPrev, a, dtPrev] = now;
    // [shown]
    const Vector coast = (x - xPrev) * (dt / dtPrev);
    const Vector bend = a * (dt * (dt + dtPrev) / 2);
    const Vector xNext = x + coast + bend;
    // [/shown]

    // A force such as drag needs a velocity. This guess is good enough to keep the second order.
    const Vector vGuess = (xNext - x) / dt + dt / 2 * a;
    return {xNext, x, acceleration(t + dt, xNext, vGuess), dt};
}

} // namespace dtlab
