#pragma once

#include "backward_euler.h"

namespace dtlab {

/// The two-step backward differentiation formula: the parabola through the last two states
/// and the next must have the slope f at the next.
///
///     y(n+1) = 4/3 y(n) - 1/3 y(n-1) + 2/3 dt f(t(n+1), y(n+1))
///
/// That is a shorter backward Euler step from a point further on. Second order, and stable
/// on every decaying linear problem. Something else must take the first step.
template <class State, Derivative<State> F, class J>
std::optional<State> bdf2(const F& f, const J& jacobian, double t, const State& y, const State& yPrev,
                          double dt, double dtPrev)
{
    // [shown]
    const double r = dt / dtPrev;
    const State from = y + r * r / (1 + 2 * r) * (y - yPrev);
    const double h = (1 + r) / (1 + 2 * r) * dt;
    return backwardEuler(f, jacobian, t + dt - h, from, h);
    // [/shown]
}

} // namespace dtlab
