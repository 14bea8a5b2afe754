#include "core/base/text.h"
#include "core/catalogue/catalogue.h"
#include "core/files/field.h"
#include "lessons/model/measure.h"
#include "lessons/model/question.h"

#include <algorithm>
#include <cmath>

namespace dtlab {
namespace {

std::vector<Key> chartQuestionKeys(Reader& in, ChartQuestion& question)
{
    return {
        {"on",
         [&](const Node& node) { question.chart = chartKinds()[in.choice(node, idsOf(chartKinds()))].kind; }},
        in.key("within", question.within, Bounds{0.005, 0.5}),
        in.key("exact", question.showsExact)};
}

} // namespace

std::vector<Point> ChartQuestion::pointsOf(const std::string& answer)
{
    const std::vector<std::string> numbers = split(answer, ' ');
    std::vector<Point> points;
    for (std::size_t i = 1; i < numbers.size(); i += 2)
        points.push_back(
            {readNumber(numbers[i - 1]).value_or(unmeasured), readNumber(numbers[i]).value_or(unmeasured)});
    return points;
}

std::string ChartQuestion::answerFrom(const std::vector<Point>& points)
{
    std::vector<std::string> numbers;
    for (const Point& point : points)
        numbers.insert(numbers.end(), {roundedText(point.x, 5), roundedText(point.y, 5)});
    return joined(numbers, " ");
}

// A point to place

std::optional<Placement> Placement::read(Reader& in, const Node& table,
                                         const std::vector<Condition>& /*earlier*/)
{
    Placement question;
    question.within = 0.04;
    question.place = table.place;
    in.table(table,
             chartQuestionKeys(in, question) + std::vector{in.key("x", question.x), in.key("y", question.y)});
    for (const char* needed : {"on", "x", "y"})
        in.require(table, needed);
    return question;
}

Result<Point> Placement::truth(const Values& atStart) const
{
    Reader in;
    const Point point{in.take(evaluate(x, atStart, place)), in.take(evaluate(y, atStart, place))};
    return in.finish(point);
}

bool Placement::isRight(const std::string& answer, const Values& atStart) const
{
    const std::optional<Pad> pad = Pad::in(atStart);
    const std::vector<Point> points = pointsOf(answer);
    if (!pad || points.size() != 1)
        return false;
    const Point placed = pad->sharesOf(points[0]);
    const Point right = pad->sharesOf(truth(atStart).value_or(gap));
    return std::hypot(placed.x - right.x, placed.y - right.y) <= within;
}

Result<std::vector<Message>> Placement::verify(const Values& atStart) const
{
    return truth(atStart).map([&](const Point& point) {
        const Point shares = Pad::in(atStart).value_or(Pad{}).sharesOf(point);
        const bool isInside = shares.x >= 0 && shares.x <= 1 && shares.y >= 0 && shares.y <= 1;
        return isInside ? std::vector<Message>()
                        : std::vector{phrase("The right point, (%1, %2), is outside the chart.")
                                          .arg(point.x)
                                          .arg(point.y)
                                          .at(place)};
    });
}

std::string Placement::transcript(const Paper& paper) const
{
    const Point point = truth(paper.atStart).value_or(gap);
    return paper.withAnswers ? "**✓** $(" + roundedText(point.x, 3) + ",\\ " + roundedText(point.y, 3) + ")$"
                             : '*' + phrase("Mark the point on the chart.").text(paper.translator) + '*';
}

// A curve to sketch

std::optional<CurveSketch> CurveSketch::read(Reader& in, const Node& table,
                                             const std::vector<Condition>& /*earlier*/)
{
    CurveSketch question;
    question.within = 0.1;
    question.place = table.place;
    in.table(table,
             chartQuestionKeys(in, question) + std::vector{in.key("run", question.run, Bounds{1, 1000})});
    in.require(table, "on");
    return question;
}

double CurveSketch::missOf(const std::string& answer, const Values& atStart)
{
    const std::optional<Pad> pad = Pad::in(atStart);
    if (!pad)
        return unmeasured;
    const Chart drawn{.x = {.range = pad->x, .log = pad->isLogX},
                      .y = {.range = pad->y, .log = pad->isLogY},
                      .series = {{.points = pointsOf(answer)}}};
    const Pad sketch = Pad::of(drawn, 1);
    double sum = 0;
    int count = 0;
    // Rounding can leave the two ends just off the chart, and so they do not count.
    for (int column = 1; column + 1 < Pad::columns; ++column) {
        if (!std::isnan(pad->curve[column])) {
            sum += std::pow(sketch.curve[column] - pad->curve[column], 2);
            ++count;
        }
    }
    return std::sqrt(sum / count);
}

/// There must be a curve to sketch, and it must take more than a level line through the middle.
Result<std::vector<Message>> CurveSketch::verify(const Values& atStart) const
{
    const Pad pad = Pad::in(atStart).value_or(Pad{});
    const auto inFrame =
        std::ranges::count_if(pad.curve, [](double height) { return height > 0 && height < 1; });
    if (inFrame < Pad::columns / 5)
        return std::vector{phrase("Too little of the curve to be sketched is on the chart.").at(place)};
    if (isRight(answerFrom({pad.pointAt({0, 0.5}), pad.pointAt({1, 0.5})}), atStart))
        return std::vector{
            phrase("A level line through the middle of the chart would pass for this sketch.").at(place)};
    return {};
}

std::string CurveSketch::transcript(const Paper& paper) const
{
    return '*' +
           (paper.withAnswers ? phrase("The chart shows the answer.")
                              : phrase("Sketch the curve on the chart."))
               .text(paper.translator) +
           '*';
}

} // namespace dtlab
