#include "core/grading/test_runs.h"

#include "core/language/clauses.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace dtlab {

System testSystem(const std::string& equations, const std::vector<Assignment>& values)
{
    return buildSystem(typedLines(equations), values).value();
}

std::vector<double> positionsAfter(const Method& method, const System& system,
                                   const std::vector<double>& steps)
{
    Stepper stepper(method, system);
    std::vector<double> positions{stepper.state()[0]};
    double t = system.startTime;
    for (const double dt : steps) {
        const bool stepped = std::isfinite(positions.back()) && stepper.step(t, dt);
        positions.push_back(stepped ? stepper.state()[0] : std::numeric_limits<double>::quiet_NaN());
        t += dt;
    }
    return positions;
}

double fallIn(const Method& method, const std::vector<double>& steps)
{
    static const System falling = testSystem("x'' = -9.8");
    return -positionsAfter(method, falling, steps).back();
}

/// Any x(n) = r^n cos(n a + b) has x(n+1)^2 - x(n) x(n+2) = r^(2n+2) sin(a)^2, whatever the phase.
/// That shows a growth far too slow to see in the amplitude.
double oscillatorGrowth(const Method& method, double omegaDt, std::optional<double> step)
{
    // The first steps are left out, for a multistep method to forget how it started.
    constexpr int early = 60;
    constexpr int late = 260;
    static const System oscillator = testSystem("x'' = -x", {{"x", 1}, {"v", 0.3}});
    const std::vector<double> x = positionsAfter(
        method,
        step ? testSystem("x'' = -w^2 x", {{"x", 1}, {"v", 0.3 * omegaDt / *step}, {"w", omegaDt / *step}})
             : oscillator,
        std::vector(late + 2, step.value_or(omegaDt)));
    const auto sizeAt = [&](int n) {
        return std::hypot(x[n], (x[n + 1] - x[n]) / std::min(omegaDt, 1.0), x[n + 2]);
    };
    const auto invariantAt = [&](int n) {
        const double move = x[n + 1] - x[n];
        return move * move - x[n] * (x[n + 2] - x[n + 1] - move); // The same, with less to cancel.
    };

    if (!std::isfinite(sizeAt(late)))
        return std::numeric_limits<double>::infinity();
    if (sizeAt(late) < 1e-6 * sizeAt(0))
        return -1;
    const double ratio = sizeAt(late) / sizeAt(early);
    const bool swings = invariantAt(late) > 1e-3 * std::pow(std::min(omegaDt, 1.0) * sizeAt(late), 2) &&
                        invariantAt(early) > 0;
    if (swings)
        return std::expm1(std::log(invariantAt(late) / invariantAt(early)) / (late - early));
    // It no longer oscillates, or turns by almost half a circle a step. Then only a clear growth counts.
    return ratio > 100 ? std::expm1(2 * std::log(ratio) / (late - early)) : 0;
}

bool isAbout(double a, double b)
{
    return std::abs(a - b) < 1e-7;
}

} // namespace dtlab
