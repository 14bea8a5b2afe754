#pragma once

#include "concepts.h"
#include "newton.h"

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
    // clang-format off
    // [shown]
    const auto miss = [&](const State& end) {
        return State(end - y - dt * f(t + dt, end));
    };
    const auto slope = [&](const State& end) {
        return identityMinus(dt, jacobian(t + dt, end));
    };
    return newton(miss, slope, y);
    // [/shown]
    // clang-format on
}

} // namespace dtlab
