#include "core/base/hot.h"
#include "core/integrators/forward_euler.h"
#include "core/integrators/runge_kutta4.h"
#include "core/integrators/semi_implicit_euler.h"
#include "core/integrators/velocity_verlet.h"
#include "tests/bench/targets.h"
#include "tests/support/experiments.h"

#include <boost/numeric/odeint.hpp>

namespace dtlab {
namespace {

namespace odeint = boost::numeric::odeint;

constexpr int stepCount = 100'000;

template <int Size>
using Theirs = std::array<double, Size>;

/// The same storage as odeint gets, with the two operations that an integrator needs.
template <int Size>
struct Ours : Theirs<Size> {
    template <class Part>
    static Ours of(const Part& part)
    {
        return [&]<std::size_t... I>(std::index_sequence<I...>) {
            return Ours{part(I)...};
        }(std::make_index_sequence<Size>());
    }
    friend Ours operator+(const Ours& a, const Ours& b)
    {
        return of([&](std::size_t i) { return a[i] + b[i]; });
    }
    friend Ours operator*(double s, const Ours& a)
    {
        return of([&](std::size_t i) { return s * a[i]; });
    }
};

// Each system is written once, for both kinds of vector.
constexpr auto oscillator = [](const auto& y, auto& rate) {
    rate[0] = y[1];
    rate[1] = -y[0];
};
constexpr auto lorenz = [](const auto& y, auto& rate) {
    rate[0] = 10 * (y[1] - y[0]);
    rate[1] = y[0] * (28 - y[2]) - y[1];
    rate[2] = y[0] * y[1] - 8.0 / 3 * y[2];
};
constexpr auto sunsPull = [](const auto& x, auto& a) {
    const double squared = x[0] * x[0] + x[1] * x[1];
    const double strength = -1 / (squared * std::sqrt(squared));
    a[0] = strength * x[0];
    a[1] = strength * x[1];
};

/// Both sides get the whole loop compiled as one piece.
template <class State, class Step>
DTLAB_HOT State afterAllSteps(const State& start, const Step& step, double dt)
{
    State y = start;
    for (int n = 0; n < stepCount; ++n)
        step(y, n * dt, dt);
    return y;
}

/// Times `stepCount` calls of `step` on a copy of `start`.
template <class State, class Step>
Workload stepping(const State& start, Step step)
{
    return [=](benchmark::State& timing) {
        for ([[maybe_unused]] auto round : timing) {
            // Hidden from the compiler, which could otherwise do the work at build time.
            State hidden = start;
            double hiddenStep = 1e-3;
            benchmark::DoNotOptimize(hidden);
            benchmark::DoNotOptimize(hiddenStep);
            hidden = afterAllSteps(hidden, step, hiddenStep);
            benchmark::DoNotOptimize(hidden);
        }
    };
}

/// The system as a function that returns its result, which is what our integrators take.
template <class Vector, class System>
auto returning(System system)
{
    return [system](double /*t*/, const Vector& y, const auto&... /*v*/) {
        Vector result;
        system(y, result);
        return result;
    };
}

template <template <class...> class Method, int Size, class System>
Workload odeintOn(System system)
{
    Theirs<Size> start;
    start.fill(1);
    return stepping(start, [system](Theirs<Size>& y, double t, double dt) {
        Method<Theirs<Size>>().do_step([&](const auto& at, auto& rate, double) { system(at, rate); }, y, t,
                                       dt);
    });
}

template <class Vector, class System>
Workload ourRk4(const Vector& start, System system)
{
    return stepping(start, [f = returning<Vector>(system)](Vector& y, double t, double dt) {
        y = rungeKutta4(f, t, y, dt);
    });
}

Workload ourEuler()
{
    return stepping(Ours<3>{1, 1, 1}, [f = returning<Ours<3>>(lorenz)](Ours<3>& y, double t, double dt) {
        y = forwardEuler(f, t, y, dt);
    });
}

using Orbit = std::pair<Theirs<2>, Theirs<2>>;

Workload ourSemiImplicit()
{
    return stepping(Motion<Ours<2>>{{1, 0}, {0, 1}},
                    [a = returning<Ours<2>>(sunsPull)](auto& now, double t, double dt) {
                        now = semiImplicitEuler(a, t, now, dt);
                    });
}

Workload odeintSemiImplicit()
{
    return stepping(Orbit{{1, 0}, {0, 1}}, [](Orbit& y, double t, double dt) {
        odeint::symplectic_euler<Theirs<2>>().do_step(sunsPull, y, t, dt);
    });
}

Workload ourVerlet()
{
    return stepping(AcceleratedMotion<Ours<2>>{{1, 0}, {0, 1}, {-1, 0}},
                    [a = returning<Ours<2>>(sunsPull)](auto& now, double t, double dt) {
                        now = velocityVerlet(a, t, now, dt);
                    });
}

Workload odeintVerlet()
{
    // The stepper keeps the last acceleration, so it is part of the state.
    return stepping(std::pair(Orbit{{1, 0}, {0, 1}}, odeint::velocity_verlet<Theirs<2>>()),
                    [](auto& y, double t, double dt) {
                        y.second.do_step([](const auto& x, const auto&, auto& a, double) { sunsPull(x, a); },
                                         y.first, t, dt);
                    });
}

void typedRk4(benchmark::State& timing)
{
    const Trial trial = planOf("equations = [\"x'' = -x\"]\nmethods = 'rk4'\n[set]\nx = 1").trials.at(0);
    for ([[maybe_unused]] auto round : timing) {
        Stepper stepper(trial.method, *trial.system);
        for (int n = 0; n < stepCount; ++n)
            stepper.step(n * 1e-3, 1e-3);
        benchmark::DoNotOptimize(stepper.state()[0]);
    }
}

} // namespace

std::vector<Target> stepperTargets()
{
    const Workload odeintOscillator = odeintOn<odeint::runge_kutta4_classic, 2>(oscillator);
    return {
        {"RK4, compiled oscillator", ourRk4(Ours<2>{1, 1}, oscillator), "odeint", odeintOscillator, 1.1},
        {"RK4, compiled oscillator, in an Eigen vector", ourRk4(Eigen::Vector2d(1, 1), oscillator), "odeint",
         odeintOscillator, 1.1},
        {"RK4, compiled Lorenz", ourRk4(Ours<3>{1, 1, 1}, lorenz), "odeint",
         odeintOn<odeint::runge_kutta4_classic, 3>(lorenz), 1.1},
        {"Forward Euler, compiled Lorenz", ourEuler(), "odeint", odeintOn<odeint::euler, 3>(lorenz), 1.1},
        {"Semi-implicit Euler, compiled Kepler", ourSemiImplicit(), "odeint", odeintSemiImplicit(), 1.1},
        {"Velocity Verlet, compiled Kepler", ourVerlet(), "odeint", odeintVerlet(), 1.1},
        {"RK4, typed oscillator", typedRk4, "odeint, compiled", odeintOscillator, 6},
    };
}

} // namespace dtlab
