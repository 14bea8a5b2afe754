#pragma once

#include <concepts>

// An integrator is a pure function that reads like its formula. Counting, error control and
// logging stay outside it, in core/stepping. The application shows the lines between
// "[shown]" and "[/shown]" next to the typeset formula.
//
// Slopes are declared as State, never as auto: an Eigen expression held by auto would
// dangle, or be evaluated again at each use.

namespace dtlab {

/// f(t, y): how fast the state y changes at time t.
template <class F, class State>
concept Derivative = requires(const F& f, double t, const State& y) {
    { f(t, y) } -> std::convertible_to<State>;
};

/// a(t, x, v): force over mass.
template <class A, class Vector>
concept Acceleration = requires(const A& a, double t, const Vector& x) {
    { a(t, x, x) } -> std::convertible_to<Vector>;
};

/// Positions and their velocities.
template <class Vector>
struct Motion {
    Vector x;
    Vector v;
};

/// A Motion with its acceleration, kept so that the next step need not evaluate it again.
template <class Vector>
struct AcceleratedMotion {
    Vector x;
    Vector v;
    Vector a;
};

} // namespace dtlab
