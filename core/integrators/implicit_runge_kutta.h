#pragma once

#include "concepts.h"
#include "newton.h"
#include "tableau.h"

namespace dtlab {

/// Any implicit Runge-Kutta method: every slope may depend on every other, so Newton finds them together.
///
/// The unknowns are u(i) = y + dt k(i), stacked in one long vector. They have the size of y itself,
/// which tells Newton what counts as round-off.
template <class State, Derivative<State> F, class J>
std::optional<State> implicitRungeKutta(const Tableau& tableau, const F& f, const J& jacobian, double t,
                                        const State& y, double dt)
{
    using Stack = Eigen::VectorX<typename State::Scalar>;
    const Eigen::Index n = y.size();
    const int s = tableau.stages();
    const auto mix = [&](const std::vector<double>& weights, const Stack& u) {
        State sum = y;
        for (int j = 0; j < s; ++j)
            sum += weights[j] * (u.segment(j * n, n) - y);
        return sum;
    };
    const auto slope = [&](const Stack& u) {
        Eigen::MatrixXd matrix = Eigen::MatrixXd::Identity(s * n, s * n);
        for (int i = 0; i < s; ++i) {
            const Eigen::MatrixXd atStage = jacobian(t + tableau.c[i] * dt, mix(tableau.a[i], u));
            for (int j = 0; j < s; ++j)
                matrix.block(i * n, j * n, n, n) -= dt * tableau.a[i][j] * atStage;
        }
        return matrix;
    };
    // [shown]
    const auto miss = [&](const Stack& u) {
        Stack gap = u;
        for (int i = 0; i < s; ++i) {
            const State at = mix(tableau.a[i], u);
            const State k = f(t + tableau.c[i] * dt, at);
            gap.segment(i * n, n) -= y + dt * k;
        }
        return gap;
    };
    const Stack guess = y.replicate(s, 1);
    const auto u = newton(miss, slope, guess);
    // [/shown]
    return u ? std::optional(mix(tableau.b, *u)) : std::nullopt;
}

} // namespace dtlab
