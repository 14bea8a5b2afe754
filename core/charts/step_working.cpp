#include "core/charts/step_working.h"

#include "core/base/text.h"
#include "core/language/tex.h"

#include <fmt/format.h>

#include <algorithm>

namespace dtlab {
namespace {

std::string figure(double value)
{
    return numberToTex(value, 4);
}

std::string factor(double value)
{
    return value < 0 ? "(" + figure(value) + ")" : figure(value);
}

std::string column(const std::vector<double>& values, const std::vector<int>& shown)
{
    if (shown.size() == 1)
        return factor(values[shown[0]]);
    return fmt::format(R"(\begin{{pmatrix}}{}\\{}\end{{pmatrix}})", figure(values[shown[0]]),
                       figure(values[shown[1]]));
}

std::string mechanicalWorking(Formula::Working working, const Trial& trial, const RecordedStep& step,
                              int position)
{
    const int velocity = position + trial.system->declaredCount;
    const double dt = step.dt();
    const double x0 = step.before.y[position];
    const double v0 = step.before.y[velocity];
    const double x1 = step.after.y[position];
    const double v1 = step.after.y[velocity];
    const double a0 = step.samples.front().slope[velocity];
    const double vHalf = v0 + dt / 2 * a0;
    const std::string h = factor(dt);
    const std::string half = R"(\tfrac{)" + figure(dt) + "}{2}";
    const auto line = [](std::string_view left, double from, const std::string& weight, double rate,
                         double result) {
        return fmt::format(R"({} &= {} + {} \cdot {} = {})", left, figure(from), weight, factor(rate),
                           figure(result));
    };

    std::vector<std::string> lines;
    switch (working) {
    case Formula::Working::KickDrift: lines = {line("v_1", v0, h, a0, v1), line("x_1", x0, h, v1, x1)}; break;
    case Formula::Working::KickDriftKick:
        lines = {line("v_{1/2}", v0, half, a0, vHalf), line("x_1", x0, h, vHalf, x1),
                 line("v_1", vHalf, half, step.samples.back().slope[velocity], v1)};
        break;
    case Formula::Working::TwoPositions:
        lines = {fmt::format(R"(x_1 &= 2 \cdot {} - {} + {}^2 \cdot {} = {})", factor(x0),
                             factor(x0 - dt * v0 + dt * dt / 2 * a0), h, factor(a0), figure(x1))};
        break;
    case Formula::Working::Slopes:
    case Formula::Working::Samples:
        for (std::size_t i = 1; i < step.samples.size(); ++i)
            lines.push_back(
                fmt::format("x({}) &= {}", figure(step.samples[i].t), figure(step.samples[i].y[position])));
    }
    return R"(\begin{aligned})" + joined(lines, R"(\\)") + R"(\end{aligned})";
}

} // namespace

std::string workingOf(const Trial& trial, const RecordedStep& step, const std::vector<int>& shown)
{
    const Method& method = trial.method;
    if (method.isRule)
        return fmt::format(R"({} \;\to\; {})", column(step.before.y, shown), column(step.after.y, shown));
    if (method.formula && method.formula->needsSecondOrder)
        return mechanicalWorking(method.formula->working, trial, step,
                                 shown[0] % trial.system->declaredCount);

    // The slopes that count are the last ones sampled: before them come Newton's guesses.
    std::vector<double> weights = method.formula ? method.formula->weights : method.tableau.b;
    weights.resize(std::min(weights.size(), step.samples.size()));
    const int divisor = method.formula ? method.formula->divisor : 1;
    const std::string scale =
        divisor == 1 ? factor(step.dt()) : fmt::format(R"(\tfrac{{{}}}{{{}}})", figure(step.dt()), divisor);

    std::vector<std::string> terms;
    for (std::size_t i = 0; i < weights.size(); ++i) {
        const std::string slope = column(step.samples[step.samples.size() - weights.size() + i].slope, shown);
        if (weights[i] != 0)
            terms.push_back(weights[i] == 1 ? slope : factor(weights[i]) + R"( \cdot )" + slope);
    }
    const std::string sum =
        terms.size() == 1 ? R"(\cdot )" + terms[0] : R"(\left[)" + joined(terms, " + ") + R"(\right])";
    const std::string result =
        shown.size() == 1 ? figure(step.after.y[shown[0]]) : column(step.after.y, shown);
    const std::string start =
        shown.size() == 1 ? figure(step.before.y[shown[0]]) : column(step.before.y, shown);
    if (terms.size() <= 2)
        return fmt::format("y_1 = {} + {} {} = {}", start, scale, sum, result);
    return fmt::format(R"(\begin{{aligned}} y_1 &= {} + {} {} \\ &= {} \end{{aligned}})", start, scale, sum,
                       result);
}

} // namespace dtlab
