#include "core/charts/stability_chart.h"

#include "core/analysis/stability.h"
#include "core/base/text.h"
#include "core/charts/contour.h"
#include "core/charts/framing.h"
#include "core/charts/trace.h"

#include <algorithm>
#include <utility>

namespace dtlab {
namespace {

std::string complexText(std::complex<double> z)
{
    const bool isReal = std::abs(z.imag()) <= 1e-9 * std::abs(z);
    const bool isImaginary = !isReal && std::abs(z.real()) <= 1e-9 * std::abs(z);
    const std::string real = (z.real() < 0 ? "−" : "") + roundedText(std::abs(z.real()), 3);
    const std::string imaginary = roundedText(std::abs(z.imag()), 3) + "i";
    return isReal ? real : isImaginary ? "±" + imaginary : real + " ± " + imaginary;
}

/// Marks λ·dt for every step in use. The one that limits the step can be dragged.
void addEigenvalues(Chart& chart, const Plan& plan)
{
    std::vector<std::pair<const System*, double>> marked;
    Series marks{.role = Series::Role::Crosses};
    for (const Trial& trial : plan.trials) {
        const double dt = std::ranges::max(trial.schedule.dt);
        if (std::ranges::count(marked, std::pair(trial.system.get(), dt)) > 0)
            continue;
        marked.emplace_back(trial.system.get(), dt);
        std::complex<double> fastest = 0;
        for (const std::complex<double> lambda : eigenvaluesAtStart(*trial.system)) {
            marks.points.push_back({lambda.real() * dt, lambda.imag() * dt});
            // Of two that are equally fast, the one that decays.
            const auto rank = [](std::complex<double> z) {
                return std::abs(z) + 1e-6 * (z.imag() - z.real());
            };
            fastest = rank(lambda * dt) > rank(fastest) ? lambda * dt : fastest;
        }
        if (marks.points.empty())
            continue;
        chart.notes.push_back({{fastest.real(), fastest.imag()}, verbatim("λ·Δt = " + complexText(fastest))});
        if (marked.size() == 1 && std::abs(fastest) > 0)
            chart.handle = chart.notes.back().at;
    }
    chart.series.push_back(marks);
}

} // namespace

Chart stabilityChart(const Plan& plan)
{
    Chart chart{
        .kind = ChartKind::Stability, .title = infoOn(ChartKind::Stability).name, .equalAspect = true};
    if (plan.trials.empty()) {
        chart.caption = phrase("Choose a method to see where it is stable.");
        return chart;
    }
    addEigenvalues(chart, plan);
    // The frame grows in jumps, so that it holds still while the mark is dragged.
    const Range across = extentOf(chart.series, &Point::x).value_or(Range{});
    const double furthest = std::max(
        {-across.min - 0.8, across.max + 0.8, extentOf(chart.series, &Point::y).value_or(Range{}).max});
    const double size =
        furthest < 3.3 ? 3.5 : 3.5 * std::exp2(std::min(3.0, std::ceil(std::log2(furthest / 3.3))));
    chart.x = {.symbol = "Re λ·Δt", .range = {-size - 0.9, size - 0.9}};
    chart.y = {.symbol = "Im λ·Δt", .range = {-size, size}};

    const auto oscillates = [](std::complex<double> lambda) { return lambda.imag() != 0; };
    const bool allOscillate = std::ranges::all_of(eigenvaluesAtStart(*plan.system), oscillates);
    chart.caption = phrase("Shaded: stable. Crosses: the system’s rates λ at the start, times Δt.");
    for (std::size_t i = 0; i < plan.trials.size(); ++i) {
        const Method& method = plan.trials[i].method;
        if (lookOf(plan, i).variant > 0)
            continue;
        if (method.needsSecondOrder() && !allOscillate) {
            chart.caption = phrase(
                "Shaded: stable. Methods for x″ = a have a region only where every λ oscillates, and are left out.");
            continue;
        }
        // The window may widen the frame, so the grid reaches far out, and is finest in the middle.
        const auto spread = [size](double u) { return size * (u + 0.15 * u * u * u * u * u * u * u); };
        const StabilityMargin margin = stabilityMargin(method);
        Series region{.role = Series::Role::Region, .label = method.name, .look = lookOf(plan, i)};
        region.points = outlineOf([&](double u, double w) { return margin({spread(u), spread(w)}); },
                                  {-1.7, 1.7}, {-1.7, 1.7}, 201);
        for (Point& point : region.points)
            point = {spread(point.x), spread(point.y)};
        chart.series.insert(chart.series.end() - 1, std::move(region));
    }
    return chart;
}

} // namespace dtlab
