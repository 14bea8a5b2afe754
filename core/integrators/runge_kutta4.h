#pragma once

#include "concepts.h"

namespace dtlab {

/// Classic Runge-Kutta: sample the slope four times, and follow the weighted mean.
///
///     y(n+1) = y(n) + dt/6 (k1 + 2 k2 + 2 k3 + k4)
///
/// Fourth order, but not symplectic: an oscillator slowly loses energy.
template <class State, Derivative<State> F>
State rungeKutta4(const F& f, double t, const State& y, double dt)
{
    // [shown]
    const State k1 = f(t, y);
    const State k2 = f(t + dt / 2, y + dt / 2 * k1);
    const State k3 = f(t + dt / 2, y + dt / 2 * k2);
    const State k4 = f(t + dt, y + dt * k3);
    return y + dt / 6 * (k1 + 2.0 * k2 + 2.0 * k3 + k4);
    // [/shown]
}

} // namespace dtlab
