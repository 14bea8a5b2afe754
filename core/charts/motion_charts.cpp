#include "core/charts/motion_charts.h"

#include "core/base/text.h"
#include "core/charts/framing.h"
#include "core/language/characters.h"

#include <algorithm>
#include <functional>

namespace dtlab {
namespace {

template <class Which>
Chart chartOf(ChartKind kind, const std::vector<Trace>& traces, const Which& which)
{
    Chart chart{.kind = kind, .title = infoOn(kind).name};
    for (const Trace& trace : traces) {
        const Series& series = std::invoke(which, trace);
        if (series.points.empty())
            continue;
        chart.series.push_back(series);
        if (!trace.outcome.trouble.empty() && series.look)
            chart.notes.push_back({series.points.back(), phrase("stops here"), series.look});
    }
    return chart;
}

Axis timeAxis(const Plan& plan, double showFrom)
{
    Axis axis = axisFor(plan, "t");
    if (plan.system->text->clock != "t")
        axis.title = verbatim(prettyName(plan.system->text->clock));
    const double start = plan.system->startTime;
    const double skipped = std::min(showFrom, plan.length());
    Range reach{skipped, skipped};
    const auto include = [&](const Schedule& schedule) {
        if (schedule.direction == Direction::Backward)
            reach = {std::min(reach.min, -schedule.duration), reach.max == skipped ? -skipped : reach.max};
        else
            reach.max = std::max(reach.max, schedule.duration);
    };
    for (const Trial& trial : plan.trials)
        include(trial.schedule);
    if (plan.trials.empty())
        include(plan.schedule);
    axis.range = padded({start + reach.min, start + reach.max}, 0);
    return axis;
}

std::optional<Range> exactExtent(const Chart& chart, bool log)
{
    const auto exact = std::ranges::find(chart.series, Series::Role::Exact, &Series::role);
    return exact == chart.series.end() ? std::nullopt : extentOf(exact->points, &Point::y, log);
}

/// The point of one true curve that is furthest from all the others, and so the place for its name.
Point clearestPointOf(const std::vector<Series>& curves, std::size_t which)
{
    const std::vector<Point>& points = curves[which].points;
    Point best = points.empty() ? gap : points.back();
    double widest = -1;
    for (std::size_t twentieth = 2; twentieth <= 18 && !points.empty(); ++twentieth) {
        const Point& point = points[points.size() * twentieth / 20];
        double room = std::numeric_limits<double>::infinity();
        for (const Series& other : curves)
            if (&other != &curves[which] && !other.points.empty())
                room =
                    std::min(room, std::abs(other.points[other.points.size() * twentieth / 20].y - point.y));
        if (room > widest) {
            widest = room;
            best = point;
        }
    }
    return {best.x, best.y};
}

/// For a log axis. It starts at the size that errors reach, not at the accidents of the first step or of a
/// zero crossing.
Range errorRange(const std::vector<Series>& all)
{
    std::optional<Range> peaks;
    for (const Series& series : all)
        if (const std::optional<Range> extent = extentOf(series.points, &Point::y, true))
            peaks = Range{std::min(extent->max, peaks ? peaks->min : extent->max),
                          std::max(extent->max, peaks ? peaks->max : 0)};
    const Range whole = extentOf(all, &Point::y, true).value_or(Range{1e-17, 1e-14});
    const Range tops = peaks.value_or(whole);
    return wholeDecades({std::max(whole.min, std::min(tops.min, 1.0) / 300),
                         std::min(tops.max, std::max(1e4, std::min(tops.min, 1e12)))});
}

Message noEnergyNamed()
{
    return phrase("These equations name no energy. Add a line such as: energy = (v^2 + x^2)/2");
}

} // namespace

Axis axisFor(const Plan& plan, const std::string& name)
{
    const About about = plan.about(name);
    const bool isName = plan.system->scope.knows(nameKey(name));
    return {name == "t" && about.name.empty() ? phrase("time") : about.name, isName ? prettyName(name) : name,
            about.unit};
}

bool suitsEqualAspect(const Chart& chart, const Series& exact)
{
    const double width = extentOf(exact.points, &Point::x).value_or(Range{}).span();
    const double height = extentOf(exact.points, &Point::y).value_or(Range{}).span();
    const double allowed = chart.x.unit == chart.y.unit ? 3 : 1.6;
    return width <= allowed * height && height <= allowed * width;
}

Chart timeChart(const StudyRuns& runs)
{
    const Plan& plan = runs.plan;
    Chart chart{
        .kind = ChartKind::Time, .x = timeAxis(plan, runs.setup.showFrom), .y = axisFor(plan, plan.plot[0])};
    std::vector<std::string> symbols;
    for (std::size_t i = 0; i < plan.plot.size(); ++i) {
        Chart part = chartOf(ChartKind::Time, runs.traces,
                             [i](const Trace& trace) -> const Series& { return trace.plots[i]; });
        const Message symbol = verbatim(symbols.emplace_back(axisFor(plan, plan.plot[i]).symbol));
        // With one method, colour is free to tell the variables apart. Otherwise their names stand by the
        // curves.
        if (plan.plot.size() > 1 && plan.trials.size() == 1 && !part.series.empty() &&
            part.series.back().look) {
            part.series.back().label = symbol;
            part.series.back().look = CurveLook{CurveLook::firstOfVariables + static_cast<int>(i)};
        } else if (plan.plot.size() > 1) {
            chart.notes.push_back({clearestPointOf(runs.traces.front().plots, i), symbol});
        }
        chart.series.insert(chart.series.end(), part.series.begin(), part.series.end());
        if (i == 0)
            chart.notes.insert(chart.notes.end(), part.notes.begin(), part.notes.end());
    }
    if (symbols.size() > 1)
        chart.y = {.symbol = joined(symbols, ", ")};
    chart.y.range = frameAround(chart.series, &Point::y);
    chart.title = chart.x.title ? phrase("%1 against %2").arg(chart.y.symbol).arg(*chart.x.title)
                                : phrase("%1 against time").arg(chart.y.symbol);
    return chart;
}

Chart phaseChart(const StudyRuns& runs)
{
    const Plan& plan = runs.plan;
    Chart chart = chartOf(ChartKind::Phase, runs.traces, &Trace::plane);
    chart.x = axisFor(plan, plan.plane[0]);
    chart.y = axisFor(plan, plan.plane[1]);
    chart.x.range = frameAround(chart.series, &Point::x);
    chart.y.range = frameAround(chart.series, &Point::y);
    chart.equalAspect = suitsEqualAspect(chart, runs.traces.front().plane);

    const System& system = *plan.system;
    const std::optional<int> across = system.indexOf(plan.plane[0]);
    const std::optional<int> up = system.indexOf(plan.plane[1]);
    if (!across || !up || across == up)
        return chart;
    if (system.isSecondOrder() && std::max(*across, *up) < system.declaredCount)
        chart.title = phrase("Path"); // Two positions are no phase space.
    chart.handle = Point{system.start[*across], system.start[*up]};
    if (system.size() == 2 && !system.rates.dependsOn(0, 1)) {
        chart.flow = [rates = Evaluator<double>(system.rates), i = *across, j = *up](double x,
                                                                                     double y) mutable {
            rates.input(1 + i) = x;
            rates.input(1 + j) = y;
            rates.run();
            return Point{rates.output(i), rates.output(j)};
        };
    }
    return chart;
}

Chart energyChart(const StudyRuns& runs)
{
    const Plan& plan = runs.plan;
    Chart chart = chartOf(ChartKind::Energy, runs.traces, &Trace::energy);
    if (!plan.system->energy) {
        chart.caption = noEnergyNamed();
        return chart;
    }
    chart.x = timeAxis(plan, runs.setup.showFrom);
    // Over a negative E0, as in an orbit, gaining energy would make the curve fall.
    const double start = startEnergy(*plan.system);
    chart.y = {.symbol = start > 0   ? "E / E₀"
                         : start < 0 ? "E / |E₀|"
                                     : "E",
               .unit = start == 0 ? plan.about("energy").unit : ""};

    const Range all = extentOf(chart.series, &Point::y).value_or(Range{});
    const Range aboveZero = extentOf(chart.series, &Point::y, true).value_or(Range{1, 1});
    chart.y.log = start > 0 && all.min >= 0 && aboveZero.max > 30 * aboveZero.min;
    const Range exact = exactExtent(chart, chart.y.log).value_or(Range{1, 1});
    if (chart.y.log) {
        constexpr double furthest = 0.9e6;
        chart.y.range = wholeDecades({std::max({aboveZero.min, exact.min / furthest, 1e-30}),
                                      std::min(aboveZero.max, exact.max * furthest)});
    } else {
        const double furthest =
            start > 0 && all.min >= 0
                ? 30
                : 1.5 * std::max({std::abs(exact.min), std::abs(exact.max), exact.span(), 1.0});
        chart.y.range =
            padded({std::max(all.min, exact.min - furthest), std::min(all.max, exact.max + furthest)}, 0.1);
    }
    return chart;
}

Chart energyErrorChart(const StudyRuns& runs)
{
    const Plan& plan = runs.plan;
    Chart chart = chartOf(ChartKind::EnergyError, runs.traces, &Trace::energyError);
    std::erase_if(chart.series, [](const Series& series) {
        return series.role == Series::Role::Exact && !extentOf(series.points, &Point::y, true);
    });
    chart.x = timeAxis(plan, runs.setup.showFrom);
    if (!plan.system->energy) {
        chart.caption = noEnergyNamed();
        return chart;
    }
    const bool isRelative = startEnergy(*plan.system) != 0;
    chart.y = {.symbol = isRelative ? "|E − E₀| / |E₀|" : "|E − E₀|",
               .unit = isRelative ? "" : plan.about("energy").unit,
               .range = errorRange(chart.series),
               .log = true};
    // Headroom: an orbit that is barely bound has an error just under 1, which the frame would hide.
    chart.y.range.max *= 2;
    if (chart.series.empty())
        chart.caption = phrase("Choose a method to see its error.");
    for (const Series& series : chart.series) // Zero has no place on a log axis.
        if (!extentOf(series.points, &Point::y, true))
            chart.notes.push_back({{series.points.back().x, chart.y.range.min, series.points.back().time},
                                   phrase("exactly 0"),
                                   series.look});
    return chart;
}

Chart errorChart(const StudyRuns& runs)
{
    const Plan& plan = runs.plan;
    Chart chart = chartOf(ChartKind::Error, runs.traces, &Trace::error);
    chart.x = timeAxis(plan, runs.setup.showFrom);
    chart.y = {.name = phrase("distance from the true state"), .log = true};
    if (chart.series.empty())
        chart.caption = phrase("Choose a method to see its error.");
    chart.y.range = errorRange(chart.series);

    return chart;
}

} // namespace dtlab
