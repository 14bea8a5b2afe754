#include "lessons/model/drawing.h"

#include "core/base/text.h"
#include "core/catalogue/catalogue.h"
#include "core/files/field.h"

#include <algorithm>
#include <cmath>

namespace dtlab {
namespace {

constexpr const char* diagramName = "diagram";

Drawing::Pair readPair(Reader& in, const Node& node)
{
    if (node.kind == Node::Kind::List && node.items.size() == 2)
        return {in.text(node.items[0]), in.text(node.items[1])};
    in.fail(phrase(R"(This takes two expressions, as in ["x", "2 v"].)"), node);
    return {};
}

ChartName readChartName(Reader& in, const Node& node)
{
    std::vector<std::string> names = idsOf(chartKinds());
    names.emplace_back(diagramName);
    const std::size_t index = in.choice(node, names);
    return index < chartKinds().size() ? ChartName(chartKinds()[index].kind) : std::nullopt;
}

/// At the first of some dots, and otherwise halfway along.
Point labelPlaceOf(const Series& series, const Chart& chart)
{
    const std::vector<Point>& points = series.points;
    const Point& a = points[(points.size() - 1) / 2];
    const Point& b = points[points.size() / 2];
    const auto between = [](double from, double to, bool isLog) {
        return isLog ? std::sqrt(from * to) : (from + to) / 2;
    };
    return series.role == Series::Role::Dots
               ? points.front()
               : Point{between(a.x, b.x, chart.x.log), between(a.y, b.y, chart.y.log)};
}

} // namespace

Result<Series> Drawing::at(Values measured) const
{
    constexpr int curveSamples = 160;
    Reader in;
    Series series{.role = role, .look = lookOf(hue), .isDrawn = true};
    const auto value = [&](const std::string& expression) {
        return in.take(evaluate(expression, measured, place));
    };
    const Range range = sweep ? Range{value((*sweep)[0]), value((*sweep)[1])} : Range{};
    for (int i = 0; i <= (sweep ? curveSamples : 0); ++i) {
        if (sweep)
            measured["s"] = std::lerp(range.min, range.max, 1.0 * i / curveSamples);
        for (const auto& [x, y] : points)
            series.points.push_back({value(x), value(y)});
    }
    return in.finish(series);
}

std::optional<std::size_t> Drawings::indexOf(const ChartName& name, const std::vector<Chart>& charts) const
{
    const std::size_t own = charts.size() - (diagram && !charts.empty() ? 1 : 0);
    const std::size_t index = name ? std::ranges::find(charts, *name, &Chart::kind) - charts.begin() : own;
    return (name ? index < own : index < charts.size()) ? std::optional(index) : std::nullopt;
}

void Drawings::addTo(std::vector<Chart>& charts, const Values& measured, Progress progress) const
{
    if (diagram && diagram->isAlone)
        charts.clear();
    if (diagram)
        charts.push_back(diagram->frame);
    for (const Drawing& drawing : all) {
        const std::optional<std::size_t> index = indexOf(drawing.chart, charts);
        if (!index || charts[*index].series.empty() || drawing.line > progress.lines ||
            (drawing.awaitsAnswer && !progress.isAnswered))
            continue;
        if (const Result<Series> series = drawing.at(measured)) {
            charts[*index].series.push_back(*series);
            charts[*index].hasLargeNotes = true;
            if (!drawing.label.empty())
                charts[*index].notes.push_back(
                    {labelPlaceOf(*series, charts[*index]), drawing.label, series->look});
        }
    }
}

Diagram readDiagram(Reader& in, const Node& table)
{
    // A chart with no series at all would show no axes.
    Diagram diagram{
        {.kind = ChartKind::Step, .series = {{.role = Series::Role::Guide}}, .notesExits = false}};
    Chart& frame = diagram.frame;
    in.table(table, {in.key("title", frame.title), in.key("x", frame.x.range), in.key("y", frame.y.range),
                     in.key("x_label", frame.x.name), in.key("y_label", frame.y.name),
                     in.key("equal", frame.equalAspect), in.key("alone", diagram.isAlone)});
    in.require(table, "x");
    in.require(table, "y");
    return diagram;
}

Drawing readDrawing(Reader& in, const Node& table)
{
    Drawing drawing{.place = table.place};
    int shapes = 0;
    const auto shape = [&](std::string name, Series::Role role, std::size_t least, std::size_t most) {
        return Key{std::move(name), [&, role, least, most](const Node& node) {
                       ++shapes;
                       drawing.role = role;
                       const bool isOnePoint =
                           node.items.empty() || node.items.front().kind != Node::Kind::List;
                       for (const Node& item : isOnePoint ? std::span(&node, 1) : std::span(node.items))
                           drawing.points.push_back(readPair(in, item));
                       if (drawing.points.size() < least || drawing.points.size() > most)
                           in.fail(phrase("“%1” has the wrong number of points.").arg(node.key), node);
                   }};
    };
    constexpr std::size_t many = 200;
    using enum Series::Role;
    in.table(table, {{"on", [&](const Node& node) { drawing.chart = readChartName(in, node); }},
                     shape("arrow", Arrows, 2, 2),
                     shape("path", Curve, 2, many),
                     shape("dashes", Guide, 2, many),
                     shape("dots", Dots, 1, many),
                     shape("curve", Curve, 1, 1),
                     {"s", [&](const Node& node) { drawing.sweep = readPair(in, node); }},
                     {"colour", [&](const Node& node) { readValue(in, node, drawing.hue, hues()); }},
                     in.key("label", drawing.label),
                     in.key("line", drawing.line, Bounds{1, 1000}),
                     in.key("after_answer", drawing.awaitsAnswer)});
    if (shapes != 1)
        in.fail(phrase("A drawing needs one of: arrow, path, dashes, dots, curve."), table);
    if ((drawing.role == Curve && drawing.points.size() == 1) != drawing.sweep.has_value())
        in.fail(phrase("“curve” and “s” go together, as in: curve = [\"s\", \"s^2\"], s = [0, 1]"), table);
    return drawing;
}

Drag readDrag(Reader& in, const Node& table, const Setup& setup)
{
    Drag drag;
    const auto readTarget = [&](const Node& node) {
        const Experiment experiment = in.take(setup.at({}));
        const auto* subject = std::get_if<SceneSubject>(&experiment.subject);
        if (subject) {
            std::vector<std::string> names;
            names.reserve(subject->scene.objectCount());
            for (int object = 0; object < subject->scene.objectCount(); ++object)
                names.push_back(lowerCase(subject->scene.object(object).name));
            drag.target = Drag::Target::Object;
            drag.object = static_cast<int>(in.choice(node, names));
        } else if (lowerCase(in.text(node)) == "animation") {
            drag.target = Drag::Target::Animation;
        } else {
            drag.chart = readChartName(in, node);
        }
    };
    in.table(table, {{"on", readTarget}, in.key("x", drag.coordinates[0]), in.key("y", drag.coordinates[1])});
    in.require(table, "on");
    const auto isSlider = [&](const std::string& name) {
        return setup.control(name) && setup.control(name)->kind == Control::Kind::Slider;
    };
    if (std::ranges::none_of(drag.coordinates, isSlider))
        in.fail(phrase("“x” or “y” must name a slider of this step, for the drag to move."), table);
    return drag;
}

} // namespace dtlab
