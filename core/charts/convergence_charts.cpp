#include "core/charts/convergence_charts.h"

#include "core/charts/framing.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace dtlab {

namespace {

/// One for each trial. Whoever sets the chart's step axis asks to see steps as short as its left end.
const std::vector<Convergence>& convergenceOf(StudyRuns& runs)
{
    if (runs.convergence)
        return *runs.convergence;
    const std::optional<Range> steps = runs.setup.axesOf(ChartKind::Convergence).x;
    const std::optional<double> shortest = steps && steps->min > 0 ? std::optional(steps->min) : std::nullopt;
    std::vector<Convergence>& results = runs.convergence.emplace();
    const std::vector<Trial>& trials = runs.plan.trials;
    for (const Trial& trial : trials) {
        // The chart halves the step itself, so runs that differ only in their step are one curve.
        const bool isRepeat = std::ranges::any_of(trials, [&](const Trial& other) {
            return other.method == trial.method && other.system == trial.system &&
                   other.precision == trial.precision &&
                   std::pair(-other.schedule.meanStep(), &other) <
                       std::pair(-trial.schedule.meanStep(), &trial);
        });
        results.push_back(isRepeat ? Convergence()
                                   : measureConvergence(trial, runs.plan.referenceFor(*trial.system),
                                                        shortest, runs.progress));
    }
    return results;
}

} // namespace

Chart convergenceChart(ChartKind kind, StudyRuns& runs)
{
    const Plan& plan = runs.plan;
    const std::vector<Convergence>& results = convergenceOf(runs);
    const bool againstStep = kind == ChartKind::Convergence;
    Chart chart{.kind = kind, .title = infoOn(kind).name};
    chart.x =
        againstStep ? Axis{phrase("step"), "Δt", plan.about("t").unit} : Axis{phrase("force evaluations")};
    chart.y = {phrase("largest error")};
    chart.x.log = chart.y.log = true;
    chart.caption = phrase("Choose a method, and a run over which the true solution is known.");

    Message whyNoSlope;
    for (std::size_t i = 0; i < results.size(); ++i) {
        const Convergence& result = results[i];
        if (result.levels.empty())
            continue;
        const Trial& trial = plan.trials[i];
        const bool namesOnlyStep = trial.id.starts_with(trial.method.id + " dt=") &&
                                   std::ranges::count(trial.id, '=') == 1 &&
                                   trial.precision == Precision::Double;
        Series series{.label = namesOnlyStep ? trial.method.name : trial.label,
                      .look = lookOf(plan, i),
                      .everyStep = true};
        for (const auto& [dt, error, evaluations] : result.levels)
            series.points.push_back({againstStep ? dt : static_cast<double>(evaluations), error});
        if (result.exact)
            chart.notes.push_back({series.points.back(), phrase("exact, but for round-off"), series.look});
        else if (result.order && againstStep)
            chart.notes.push_back({std::ranges::min(series.points, {}, &Point::y),
                                   phrase("slope %1").arg(fmt::format("{:.2f}", *result.order)),
                                   series.look});
        else if (againstStep)
            chart.notes.push_back(
                {std::ranges::min(series.points, {}, &Point::y), phrase("no steady slope"), series.look});
        if (againstStep && !result.exact && !result.order)
            whyNoSlope =
                result.forceLeaps
                    ? phrase("The equations jump, so the error depends on where in a step the jump falls.")
                    : phrase(
                          "Without a straight stretch there is no slope: the steps are still too long, or round-off has taken over.");
        chart.series.push_back(std::move(series));
        chart.caption =
            phrase("Each error is that of a run to t = %1 at a fixed step, half as long as its neighbour’s.")
                .arg(plan.system->startTime + result.duration);
    }
    if (!whyNoSlope.empty())
        chart.caption = phrase("%1 %2").arg(chart.caption).arg(whyNoSlope);

    const Range across = extentOf(chart.series, &Point::x, true).value_or(Range{1, 10});
    const Range errors = extentOf(chart.series, &Point::y, true).value_or(Range{1e-17, 1e-14});
    chart.x.range = {across.min / (againstStep ? 3 : 1.4), across.max * 1.4};
    chart.y.range = wholeDecades({errors.min, std::min(errors.max, std::max(1e3, errors.min * 1e6))});
    return chart;
}

} // namespace dtlab
