#pragma once

#include "concepts.h"

namespace dtlab {

/// Forward Euler: walk along the tangent at the start of the step.
///
///     y(n+1) = y(n) + dt f(t(n), y(n))
///
/// First order. An undamped oscillator gains energy at every step size.
template <class State, Derivative<State> F>
State forwardEuler(const F& f, double t, const State& y, double dt)
{
    // [shown]
    return y + dt * f(t, y);
    // [/shown]
}

} // namespace dtlab
