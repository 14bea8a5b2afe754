#include "core/charts/scene_trace.h"

#include "core/charts/framing.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace dtlab {
namespace {

// Indices into the palette of methods, which a scene has no other use for.
constexpr CurveLook totalLook{1};
constexpr CurveLook kineticLook{0};
constexpr CurveLook potentialLook{5};
constexpr CurveLook objectLook{6};
constexpr CurveLook correctLook{1};
constexpr CurveLook brokenLook{0};

template <class Thinner>
void keepUntil(double time, Thinner& thinner, Thinner fresh)
{
    for (const Point& point : thinner.points())
        if (point.time <= time)
            fresh.add(point);
    thinner = std::move(fresh);
}

} // namespace

SceneTrace::SceneTrace(const SceneRun& start)
    : start_(start.measurements()),
      portraitBudget_(std::clamp(300'000 / (start.world().objectCount() + World::spareBodies), 120, 12'000))
{
    add(start);
}

void SceneTrace::add(const SceneRun& run)
{
    duration_ = run.schedule().duration;
    if (run.steps() <= steps_)
        return;
    steps_ = run.steps();
    const double t = run.time();
    const Measurements& now = run.measurements();
    // A kilometre a second faster than it began.
    if (now.kinetic > 4 * start_.kinetic + 5e5 * now.mass)
        calmUntil_ = std::min(calmUntil_, t);

    for (const ChartInfo& chart : chartKinds()) {
        if (!chart.quantity)
            continue;
        if (Envelope& curve = curves_[chart.kind]; steps_ > 0 || !chart.quantity->needsStep)
            curve.add({t, chart.quantity->of(now), t});
    }
    if (steps_ > 0)
        weight_.add({t, now.weight, t});
    portraits_.resize(run.world().objectCount(), PathThinner(portraitBudget_));
    for (int object = 0; object < std::ssize(portraits_); ++object) {
        const auto [x, v] = centreOf(run.world(), object);
        portraits_[object].add({x.y(), v.y(), t});
    }
}

void SceneTrace::cutAfter(const SceneRun& run)
{
    duration_ = run.schedule().duration;
    if (run.steps() >= steps_)
        return;
    steps_ = run.steps();
    if (calmUntil_ > run.time())
        calmUntil_ = std::numeric_limits<double>::infinity();
    for (auto& [kind, curve] : curves_)
        keepUntil(run.time(), curve, {});
    keepUntil(run.time(), weight_, {});
    for (PathThinner& portrait : portraits_)
        keepUntil(run.time(), portrait, PathThinner(portraitBudget_));
}

/// The last of them is the one that the chart is about.
std::vector<Series> SceneTrace::seriesFor(ChartKind kind, int tracked, bool withParts) const
{
    if (kind == ChartKind::Phase)
        return {{.look = objectLook,
                 .points =
                     tracked < std::ssize(portraits_) ? portraits_[tracked].points() : std::vector<Point>()}};

    std::vector<Series> all;
    const auto add = [&](const Envelope& curve, const Message& label, CurveLook look, double origin) {
        for (Point& point :
             all.emplace_back(Series{.label = label, .look = look, .points = curve.points()}).points)
            point.y -= origin;
    };
    if (kind == ChartKind::Energy) {
        // Changes, because the height of a stack that never moves would dwarf all that does.
        if (withParts) {
            add(curves_.at(ChartKind::Kinetic), phrase("Kinetic"), kineticLook, start_.kinetic);
            add(curves_.at(ChartKind::Potential), phrase("Potential"), potentialLook, start_.potential);
        }
        add(curves_.at(kind), phrase("Total"), totalLook, start_.energy());
    } else if (kind == ChartKind::Support && withParts) {
        add(weight_, verbatim("m·g·Δt"), potentialLook, 0);
        add(curves_.at(kind), phrase("Contacts"), totalLook, 0);
    } else {
        add(curves_.at(kind), {}, totalLook, 0);
    }
    return all;
}

/// An explosion leaves the frame, rather than flatten all that led up to it. `whole`, if any, is kept in.
Range SceneTrace::frame(const std::vector<Series>& series, double Point::* coordinate, double leastSpan,
                        const Series* whole) const
{
    std::vector<Point> calm;
    for (const Series& each : series)
        std::ranges::copy_if(each.points, std::back_inserter(calm),
                             [&](const Point& point) { return point.time < calmUntil_ || &each == whole; });
    const Range extent = extentOf(calm, coordinate).value_or(Range{});
    const double lacking = std::max(0.0, leastSpan - extent.span());
    Range range = rounded(extent.min >= 0 && extent.min < leastSpan
                              ? Range{extent.min, extent.max + lacking}
                              : Range{extent.min - lacking / 2, extent.max + lacking / 2});
    range.min = extent.min >= 0 ? std::max(range.min, 0.0) : range.min; // No depth or count is below zero.
    return range;
}

Chart SceneTrace::chart(ChartKind kind, const SceneSubject& subject, const ChartSetup& setup,
                        const SceneTrace* correct) const
{
    const int tracked = subject.view.tracked;
    Chart chart{.kind = kind, .title = infoOn(kind).name};
    if (kind == ChartKind::Phase && tracked >= std::ssize(portraits_)) {
        chart.caption = phrase("The scene has no object to follow.");
        return chart;
    }
    chart.series = seriesFor(kind, tracked, !correct);
    if (correct)
        chart.series = {{.label = phrase("Correct"),
                         .look = correctLook,
                         .points = correct->seriesFor(kind, tracked, false)[0].points},
                        {.label = phrase("Broken"), .look = brokenLook, .points = chart.series[0].points}};

    const Series* whole = correct ? chart.series.data() : nullptr;
    if (const std::optional<SceneQuantity>& quantity = infoOn(kind).quantity) {
        chart.x = {phrase("time"), "t", "s", padded({0, duration_}, 0)};
        chart.y = {quantity->name, "", quantity->unit,
                   frame(chart.series, &Point::y, quantity->leastSpan, whole)};
    } else if (kind == ChartKind::Phase) {
        chart.title = phrase("%1: %2").arg(chart.title).arg(labelOf(subject.scene, tracked));
        chart.x = {phrase("height"), "y", "m", frame(chart.series, &Point::x, 0.04, whole)};
        chart.y = {phrase("velocity"), "y′", "m/s", frame(chart.series, &Point::y, 0.04, whole)};
    }
    applyChoice(chart, setup.axesOf(kind));
    return chart;
}

} // namespace dtlab
