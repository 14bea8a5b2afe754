#include "core/charts/scene_trace.h"

#include "core/charts/framing.h"

#include <algorithm>

namespace dtlab {
namespace {

// Indices into the palette of methods, which a scene has no other use for.
constexpr Look totalLook{1};
constexpr Look kineticLook{0};
constexpr Look potentialLook{5};
constexpr Look objectLook{6};

Axis measurementAxis(ChartKind kind)
{
    switch (kind) {
    case ChartKind::Energy: return {phrase("change"), "", "J"};
    case ChartKind::Penetration: return {phrase("depth"), "", "mm"};
    case ChartKind::Stretch: return {phrase("stretch"), "", "%"};
    case ChartKind::Contacts:
    case ChartKind::Awake: return {phrase("number")};
    default: return {phrase("energy"), "", "J"};
    }
}

} // namespace

Message labelOf(const ObjectSpec& object)
{
    return object.label.empty() ? verbatim(object.name) : object.label;
}

SceneTrace::SceneTrace(Experiment experiment, const SceneRun& start)
    : experiment_(std::move(experiment)), duration_(start.schedule().duration), start_(start.measurements())
{
    const std::size_t objects = start.world().groundIndex() + start.world().cloths.size();
    portraits_.resize(objects, PathThinner(std::clamp<std::size_t>(300'000 / (objects + 1), 120, 12'000)));
    add(start);
}

void SceneTrace::add(const SceneRun& run)
{
    if (run.steps() <= steps_)
        return;
    steps_ = run.steps();
    const double t = run.time();
    const Measurements& now = run.measurements();
    using enum ChartKind;
    for (const auto& [kind, value] : {std::pair(Energy, now.energy()),
                                      {Kinetic, now.kinetic},
                                      {Potential, now.potential},
                                      {Penetration, 1000 * now.penetration},
                                      {Stretch, 100 * now.stretch},
                                      {Contacts, now.contacts},
                                      {Awake, now.awake}})
        curves_[kind].add({t, value, t});
    for (int object = 0; object < std::ssize(portraits_); ++object) {
        const auto [height, rise] = verticalMotion(run.world(), object);
        portraits_[object].add({height, rise, t});
    }
}

Chart SceneTrace::chart(ChartKind kind, int tracked) const
{
    if (kind == ChartKind::Phase)
        return phaseChart(tracked);
    Chart chart{.kind = kind, .title = infoOn(kind).name, .y = measurementAxis(kind)};
    chart.x = {phrase("time"), "t", "s", padded({0, duration_}, 0)};

    const auto add = [&](ChartKind which, const Message& label, Look look, double origin) {
        Series& series = chart.series.emplace_back(
            Series{.label = label, .look = look, .points = curves_.at(which).points()});
        for (Point& point : series.points)
            point.y -= origin;
    };
    if (kind == ChartKind::Energy) {
        // The height of a stack that never moves would otherwise dwarf all that does.
        add(ChartKind::Kinetic, phrase("Kinetic"), kineticLook, start_.kinetic);
        add(ChartKind::Potential, phrase("Potential"), potentialLook, start_.potential);
        add(ChartKind::Energy, phrase("Total"), totalLook, start_.energy());
    } else {
        add(kind, {}, totalLook, 0);
    }
    chart.y.range = rounded(extentOf(chart.series, &Point::y).value_or(Range{}));
    applyChoice(chart, experiment_);
    return chart;
}

Chart SceneTrace::phaseChart(int tracked) const
{
    Chart chart{.kind = ChartKind::Phase, .title = infoOn(ChartKind::Phase).name};
    if (!experiment_.scene || tracked >= std::ssize(portraits_)) {
        chart.caption = phrase("The scene has no object to follow.");
        return chart;
    }
    chart.title = phrase("%1: %2").arg(chart.title).arg(labelOf(experiment_.scene->object(tracked)));
    chart.series = {{.look = objectLook, .points = portraits_[tracked].points()}};
    // Something at rest is a dot, not a magnified picture of round-off.
    const auto frame = [&](double Point::* coordinate) {
        const Range extent = extentOf(chart.series, coordinate).value_or(Range{});
        return rounded({extent.min - 0.02, extent.max + 0.02});
    };
    chart.x = {phrase("height"), "y", "m", frame(&Point::x)};
    chart.y = {phrase("velocity"), "y′", "m/s", frame(&Point::y)};
    applyChoice(chart, experiment_);
    return chart;
}

} // namespace dtlab
