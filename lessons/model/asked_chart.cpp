#include "lessons/model/asked_chart.h"

#include "core/charts/scene_charts.h"
#include "core/charts/study.h"
#include "core/scenes/scene_run.h"

#include <algorithm>
#include <cmath>

namespace dtlab {
namespace {

Result<Chart> finishedSceneChart(const SceneExperiment& experiment, ChartKind kind, const Progress& progress)
{
    Reader in;
    const std::vector<SceneVariant> variants = in.take(variantsOf(experiment));
    std::vector<SceneTrace> traces;
    std::vector<TracedWorld> worlds;
    traces.reserve(variants.size()); // So that none moves.
    for (const SceneVariant& variant : variants) {
        Result<SceneRun> run = SceneRun::of(variant.subject);
        if (!run)
            return failure(run.error());
        SceneTrace& trace = traces.emplace_back(*run);
        while (goOn(progress, 0) && run->advance())
            trace.add(*run);
        worlds.push_back({tagOf(variant, worlds.size()), &trace});
    }
    return in.finish().map([&] { return sceneChart(kind, experiment, experiment, worlds); });
}

double shareAlong(const Range& range, bool isLog, double value)
{
    return isLog ? std::log(std::max(value, 1e-300) / range.min) / std::log(range.max / range.min)
                 : (value - range.min) / range.span();
}

double valueAlong(const Range& range, bool isLog, double share)
{
    return isLog ? range.min * std::pow(range.max / range.min, share) : range.min + share * range.span();
}

/// Calls `use` with each of a pad's numbers, and the name under which it is measured. No expression can spell
/// those.
void forEachNumber(Pad& pad, double& isLogX, double& isLogY, const auto& use)
{
    int index = 0;
    for (double* number : {&pad.x.min, &pad.x.max, &pad.y.min, &pad.y.max, &isLogX, &isLogY})
        use("pad " + std::to_string(index++), *number);
    for (double& height : pad.curve)
        use("pad " + std::to_string(index++), height);
}

} // namespace

Result<Chart> finishedChart(const Experiment& experiment, ChartKind kind, const Progress& progress)
{
    return experiment.visit(
        [&](const SceneExperiment& scene) { return finishedSceneChart(scene, kind, progress); },
        [&](EquationExperiment equations) {
            equations.charts = {kind};
            return makePlan(equations).and_then([&](const Plan& plan) -> Result<Chart> {
                const std::optional<Study> result = study(plan, equations, progress);
                if (!result || result->charts.empty())
                    return failure(stoppedByUser());
                return result->charts.front();
            });
        });
}

Chart blankOf(Chart chart, bool keepsExact)
{
    std::erase_if(chart.series,
                  [&](const Series& series) { return !keepsExact || series.role != Series::Role::Exact; });
    for (Series& series : chart.series)
        for (Point& point : series.points)
            point.time = always;
    chart.series.push_back({.role = Series::Role::Guide}); // With no series at all, it would show no axes.
    return {.kind = chart.kind,
            .title = chart.title,
            .x = chart.x,
            .y = chart.y,
            .equalAspect = chart.equalAspect,
            .series = std::move(chart.series),
            .notesExits = false};
}

Pad Pad::of(const Chart& chart, int run)
{
    Pad pad{chart.x.range, chart.y.range, chart.x.log, chart.y.log};
    pad.curve.fill(std::numeric_limits<double>::quiet_NaN());
    const auto series = std::ranges::find_if(
        chart.series, [&](const Series& each) { return each.role == Series::Role::Curve && --run == 0; });
    for (std::size_t i = 1; series != chart.series.end() && i < series->points.size(); ++i) {
        const Point a = pad.sharesOf(series->points[i - 1]);
        const Point b = pad.sharesOf(series->points[i]);
        for (int column = 0; column < columns && !a.isGap() && !b.isGap() && a.x != b.x; ++column)
            if (const double along = (1.0 * column / (columns - 1) - a.x) / (b.x - a.x);
                along >= 0 && along <= 1 + 1e-9)
                pad.curve[column] = std::clamp(std::lerp(a.y, b.y, along), 0.0, 1.0);
    }
    return pad;
}

void Pad::addTo(Values& values) const
{
    Pad copy = *this;
    double logX = isLogX ? 1 : 0;
    double logY = isLogY ? 1 : 0;
    forEachNumber(copy, logX, logY, [&](const std::string& name, double number) { values[name] = number; });
}

std::optional<Pad> Pad::in(const Values& values)
{
    if (!values.contains("pad 0"))
        return std::nullopt;
    Pad pad;
    double logX = 0;
    double logY = 0;
    forEachNumber(pad, logX, logY,
                  [&](const std::string& name, double& number) { number = values.at(name); });
    pad.isLogX = logX != 0;
    pad.isLogY = logY != 0;
    return pad;
}

Point Pad::sharesOf(const Point& point) const
{
    return {shareAlong(x, isLogX, point.x), shareAlong(y, isLogY, point.y)};
}

Point Pad::pointAt(const Point& shares) const
{
    return {valueAlong(x, isLogX, shares.x), valueAlong(y, isLogY, shares.y)};
}

} // namespace dtlab
