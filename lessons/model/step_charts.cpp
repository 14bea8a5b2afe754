#include "lessons/model/step_charts.h"

#include <algorithm>

namespace dtlab {
namespace {

/// The learner's answer, and once that is in, the true point beside it. A true curve is the chart's own.
void addAnswer(Chart& chart, const Question& question, const StepState& state)
{
    const auto* placement = std::get_if<Placement>(&question.kind);
    const CurveLook own = lookOf(Hue::Purple).value_or(CurveLook{});
    if (!state.drawn.empty() && placement) {
        chart.series.push_back({.role = Series::Role::Crosses, .look = own, .points = state.drawn});
        chart.notes.push_back({state.drawn.front(), phrase("your point"), own});
    } else if (!state.drawn.empty()) {
        // First, so that the truth is drawn over it.
        chart.series.insert(
            chart.series.begin(),
            {.label = phrase("Your sketch"), .look = own, .points = state.drawn, .isDrawn = true});
    }
    if (!placement || !state.isAnswered)
        return;
    if (const Result<Point> truth = placement->truth(state.atStart)) {
        chart.series.push_back({.role = Series::Role::Dots, .look = lookOf(Hue::Green), .points = {*truth}});
        if (!state.drawn.empty())
            chart.series.push_back({.role = Series::Role::Guide, .points = {state.drawn.front(), *truth}});
    }
}

} // namespace

void decorate(std::vector<Chart>& charts, const LessonStep& step, const StepState& state)
{
    // Only the Lab has a start to drag and a direction field.
    for (Chart& chart : charts) {
        chart.handle.reset();
        chart.flow = {};
    }
    const ChartQuestion* question = step.question ? step.question->onChart() : nullptr;
    if (question && !state.isAnswered) { // Alone, so that there is room to draw and nothing else to go by.
        charts.clear();
        if (state.asked)
            charts.push_back(blankOf(*state.asked, question->showsExact));
        for (Chart& chart : charts)
            chart.takesAnswer = true;
    }
    if (step.drawings.diagram && step.experiment.charts == std::vector{ChartKind::Scene})
        charts.clear();
    for (Chart& chart : charts)
        step.experiment.figure.applyTo(chart);
    step.drawings.addTo(charts, state.measured, {state.lines, state.isAnswered});
    if (const auto index = question ? step.drawings.indexOf(question->chart, charts) : std::nullopt;
        index && step.question)
        addAnswer(charts[*index], *step.question, state);

    for (const Drag& drag : step.drawings.drags) {
        const std::optional<std::size_t> index = step.drawings.indexOf(drag.chart, charts);
        if (drag.target == Drag::Target::Chart && index && state.isAnswered)
            charts[*index].handle = Point{evaluate(drag.coordinates[0], state.measured).value_or(unmeasured),
                                          evaluate(drag.coordinates[1], state.measured).value_or(unmeasured)};
    }
}

} // namespace dtlab
