#pragma once

#include "concepts.h"
#include "tableau.h"

#include <span>

namespace dtlab {

/// y + dt sum weights(j) k(j), over the slopes given.
template <class State>
State along(State y, double dt, const std::vector<double>& weights, std::span<State> k)
{
    for (std::size_t j = 0; j < k.size(); ++j)
        if (weights[j] != 0)
            y += dt * weights[j] * k[j];
    return y;
}

/// Any explicit Runge-Kutta method: each slope is sampled where the earlier ones point.
/// `k` is room for the slopes, and holds them afterwards.
template <class State, Derivative<State> F>
State explicitRungeKutta(const Tableau& tableau, const F& f, double t, const State& y, double dt,
                         std::span<State> k)
{
    const auto& [a, b, c, bLower] = tableau;
    // [shown]
    for (std::size_t i = 0; i < k.size(); ++i) {
        const State at = along(y, dt, a[i], k.first(i));
        k[i] = f(t + c[i] * dt, at);
    }
    return along(y, dt, b, k);
    // [/shown]
}

} // namespace dtlab
