#include "core/charts/area_chart.h"

#include "core/charts/framing.h"
#include "core/charts/motion_charts.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <utility>

namespace dtlab {
namespace {

using Outline = std::vector<Point>;

/// By the shoelace formula, from every `stride`th corner.
double polygonArea(const Outline& outline, std::size_t stride)
{
    double twice = 0;
    for (std::size_t i = stride; i + stride < outline.size(); i += stride)
        twice += (outline[i].x - outline[0].x) * (outline[i + stride].y - outline[0].y) -
                 (outline[i + stride].x - outline[0].x) * (outline[i].y - outline[0].y);
    return std::abs(twice) / 2;
}

/// Richardson extrapolation: straight sides cut a little off a curved blob, and four times as much with half
/// the corners.
double areaOf(const Outline& outline)
{
    return (4 * polygonArea(outline, 1) - polygonArea(outline, 2)) / 3;
}

/// Times at which the blob has moved well clear of where it last stood, within about one turn.
std::vector<double> snapshotTimes(const Series& path, Point size)
{
    std::vector<double> times;
    double travelled = 0;
    for (std::size_t i = 1; i < path.points.size() && times.size() < 4; ++i) {
        const double move = std::hypot((path.points[i].x - path.points[i - 1].x) / size.x,
                                       (path.points[i].y - path.points[i - 1].y) / size.y);
        travelled += std::isfinite(move) ? move : 0;
        if (travelled > 0.56 || (times.empty() && i + 1 == path.points.size())) {
            times.push_back(path.points[i].time);
            travelled = 0;
        }
    }
    return times;
}

/// The outline at each time, for as long as every start on it lasts.
std::vector<Outline> carry(Trial trial, const Outline& starts, const std::vector<double>& times,
                           std::array<int, 2> plane)
{
    constexpr std::int64_t mostSteps = 20'000;
    std::vector<Outline> outlines(times.size());
    const auto system = std::make_shared<System>(*trial.system);
    trial.system = system;
    const double dt = trial.schedule.meanStep();
    for (const Point& start : starts) {
        system->start[plane[0]] = start.x;
        system->start[plane[1]] = start.y;
        Run run(trial);
        for (std::size_t k = 0; k < outlines.size(); ++k) {
            const auto arrived = [&] {
                return run.steps() > static_cast<std::int64_t>(k) && run.time() >= times[k] - dt / 2;
            };
            while (!arrived() && run.steps() < mostSteps && run.advance()) {
            }
            if (arrived())
                outlines[k].push_back({run.row().y[plane[0]], run.row().y[plane[1]], run.time()});
            else
                outlines.resize(k);
        }
    }
    return outlines;
}

void addBlobs(Chart& chart, Series series, const std::vector<Outline>& outlines, double startArea)
{
    for (const Outline& outline : outlines) {
        series.points.insert(series.points.end(), outline.begin(), outline.end());
        series.points.push_back({gap.x, gap.y, outline.back().time});
    }
    if (!outlines.empty()) {
        const Message ratio =
            phrase("area × %1").arg(fmt::format("{:#.3g}", areaOf(outlines.back()) / startArea));
        // Each method's note points at another part of its outline, since the blobs may overlap.
        chart.notes.push_back(
            {outlines.back()[chart.notes.size() * 37 % outlines.back().size()], ratio, series.look});
    }
    chart.series.push_back(std::move(series));
}

} // namespace

Chart areaChart(const Plan& plan, const Series& exactPath)
{
    Chart chart{.kind = ChartKind::Area, .title = infoOn(ChartKind::Area).name};
    const System& system = *plan.system;
    const std::array plane{system.indexOf(plan.plane[0]).value_or(0),
                           system.indexOf(plan.plane[1]).value_or(0)};
    if (system.size() != 2 || plane[0] == plane[1] || exactPath.points.size() < 2) {
        chart.caption = phrase(
            "Area needs a plane that holds the whole state: a system of exactly two variables, such as x and v.");
        return chart;
    }

    const Point size{frameAround({exactPath}, &Point::x).span(), frameAround({exactPath}, &Point::y).span()};
    constexpr int corners = 160;
    Outline starts;
    for (int i = 0; i <= corners; ++i) {
        const double angle = 2 * std::numbers::pi * i / corners;
        starts.push_back({system.start[plane[0]] + 0.08 * size.x * std::cos(angle),
                          system.start[plane[1]] + 0.08 * size.y * std::sin(angle)});
    }
    chart.series = {exactPath, {.role = Series::Role::Region, .label = phrase("Start"), .points = starts}};

    const std::vector<double> times = snapshotTimes(exactPath, size);
    for (std::size_t i = 0; i < plan.trials.size(); ++i) {
        Trial trial = plan.trials[i];
        trial.schedule = scheduleOfSteps(trial.schedule.dt, std::numeric_limits<int>::max());
        addBlobs(chart, {.role = Series::Role::Region, .label = trial.label, .look = lookOf(plan, i)},
                 carry(trial, starts, times, plane), areaOf(starts));
    }
    if (!times.empty())
        std::erase_if(chart.series[0].points, [&](const Point& point) { return point.time > times.back(); });

    chart.x = axisFor(plan, plan.plane[0]);
    chart.y = axisFor(plan, plan.plane[1]);
    std::vector<Series> framed = chart.series;
    framed[0] = exactPath;
    chart.x.range = frameAround(framed, &Point::x);
    chart.y.range = frameAround(framed, &Point::y);
    chart.equalAspect = suitsEqualAspect(chart, exactPath);
    chart.caption =
        phrase("A disc of starts, carried along. Without friction, the true motion keeps its area.");
    return chart;
}

} // namespace dtlab
