#pragma once

#include "core/integrators/concepts.h"
#include "core/integrators/newton.h"

namespace dtlab {

/// Backward Euler: walk along the tangent at the end of the step.
///
///     y(n+1) = y(n) + dt f(t(n+1), y(n+1))
///
/// The unknown stands on both sides, so each step solves an equation, which may have no solution.
/// First order. An undamped oscillator loses energy at every step size.
template <class State, Derivative<State> F, class J>
std::optional<State> backwardEuler(const F& f, const J& jacobian, double t, const State& y, double dt)
{
    // [shown]
    const auto miss = [&](const State& next) { return State(next - y - dt * f(t + dt, next)); };
    const auto slope = [&](const State& next) { return identityMinus(dt, jacobian(t + dt, next)); };
    return newton(miss, slope, y);
    // [/shown]
}

} // namespace dtlab
