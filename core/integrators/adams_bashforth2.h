#pragma once

namespace dtlab {

/// Two-step Adams-Bashforth: extend the line through the last two slopes to the middle of the step.
///
///     y(n+1) = y(n) + dt (3/2 f(n) - 1/2 f(n-1))
///
/// Second order for one new evaluation a step. Something else must take the first step.
template <class State>
State adamsBashforth2(const State& y, const State& slope, const State& slopePrev, double dt, double dtPrev)
{
    // [shown]
    const State trend = (slope - slopePrev) / dtPrev;
    return y + dt * (slope + dt / 2 * trend);
    // [/shown]
}

} // namespace dtlab
