#include "ui/export/step_figure.h"

#include "core/equations/plan.h"
#include "ui/export/figure_painter.h"

#include <QPainter>

namespace dtlab {
namespace {

Result<Figure> stepFigure(const EquationExperiment& experiment, bool isOpen, const Progress& progress)
{
    return makePlan(experiment).and_then([&](const Plan& plan) -> Result<Figure> {
        const std::optional<Study> result =
            isOpen ? studyWithoutCurves(plan, experiment, progress) : study(plan, experiment, progress);
        if (!result)
            return failure(stoppedByUser());
        Figure figure = figureOf(experiment, *result);
        std::erase_if(figure.charts, [](const Chart& chart) { return chart.series.empty(); });
        return figure;
    });
}

Result<Figure> stepFigure(SceneExperiment experiment, bool isOpen, const Progress& progress)
{
    if (experiment.microscope) {
        experiment.charts = isOpen ? std::vector{ChartKind::Scene} : std::vector<ChartKind>();
        experiment.figure.charts = experiment.charts;
        return runForFigure(experiment, progress).map([&](Figure figure) {
            figure.hidesResults = isOpen;
            return figure;
        });
    }
    if (!experiment.charts.empty() && std::ranges::count(experiment.charts, ChartKind::Scene) == 0)
        experiment.charts.insert(experiment.charts.begin(), ChartKind::Scene);
    if (isOpen) {
        experiment.charts = {ChartKind::Scene};
        experiment.figure.moment = 0;
    }
    return runForFigure(experiment, progress);
}

} // namespace

Result<StepStill> stillOfStep(const LessonStep& step, const Page& page, const StillRequest& request,
                              const Progress& progress)
{
    const bool isOpen = request.reveal == Reveal::Nothing && (step.question || request.isAskedAbout);
    const Node keys = request.figureKeys.items.empty() ? Node() : Node{.items = {request.figureKeys}};
    const Inputs inputs = transcribedInputs(step, request.reveal);
    Reader in;
    const Experiment experiment = in.take(step.setup.at(inputs, keys));
    StepStill still{.state = {.measured = in.take(measureStep(step, inputs, partOf(progress, 0, 2))),
                              .lines = isOpen ? page.linesBefore(Block::Kind::Question) : page.lineCount(),
                              .isAnswered = !isOpen}};
    still.state.atStart = inputs.empty() ? still.state.measured : Values{};
    if (in.failed() || step.showsTable)
        return in.finish(still);
    const Result<Figure> figure = experiment.visit(
        [&](const auto& known) { return stepFigure(known, isOpen, partOf(progress, 1, 2)); });
    // Until the learner has written their part, the engine may be unable to run the scene at all.
    if (!figure && step.setup.code && request.reveal != Reveal::Solutions)
        return still;
    still.figure = in.take(figure);
    const ChartQuestion* question = step.question ? step.question->onChart() : nullptr;
    if (question && isOpen)
        still.state.asked = in.take(finishedChart(experiment, question->chart, progress));
    if (!still.figure.inspection && (question || step.drawings.diagram || !step.drawings.all.empty()))
        decorate(still.figure.charts, step, still.state);
    return in.finish(still);
}

bool isWorthSeeingAtStart(const LessonStep& step)
{
    return step.experiment.isScene() || (step.question && step.question->onChart()) ||
           !step.drawings.all.empty();
}

std::optional<Inset> insetOf(Figure figure, QSizeF size, double typeSize, Typesetter& typesetter)
{
    constexpr double density = 2; // Pixels for each of the page's units, so that a 3D view is sharp.
    FigureStyle& style = figure.experiment.figure;
    style.width = density * size.width();
    style.height = density * size.height();
    style.inMillimetres = style.panelMarks = false;
    style.dpi = 72; // A point is then a pixel.
    style.fontSize = density * typeSize;
    style.title = Message();
    if (!sheetSize(figure, typesetter))
        style.fontSize = 0;
    const Result<QSize> sheet = sheetSize(figure, typesetter);
    if (figure.charts.empty() || !sheet)
        return std::nullopt;
    return Inset{sheet->height() / density,
                 [figure = std::move(figure), sheet = *sheet, &typesetter](QPainter& painter) {
                     painter.scale(1 / density, 1 / density);
                     paintFigure(painter, figure, sheet, typesetter);
                 }};
}

} // namespace dtlab
