#include "ui/export/figure.h"

#include "core/base/text.h"
#include "core/charts/scene_trace.h"
#include "core/scenes/burst.h"
#include "ui/charts/chart_grid.h"
#include "ui/equations/equation_session.h"
#include "ui/scene/scene_player.h"
#include "ui/text/numbers.h"

namespace dtlab {
namespace {

struct TracedRun {
    SceneRun run;
    SceneTrace trace;
};

TracedRun traced(const SceneRun& start, std::int64_t steps, const Progress& progress)
{
    TracedRun result{start, SceneTrace(start)};
    while (result.run.steps() < steps && result.run.advance() && goOn(progress, result.run.shareDone()))
        result.trace.add(result.run);
    return result;
}

std::int64_t stepsUntil(std::optional<double> moment, const Schedule& schedule)
{
    return moment && *moment < schedule.duration
               ? scheduleOfDuration(schedule.dt, *moment).value_or(schedule).steps
               : schedule.steps;
}

Result<Figure> runScene(const SceneExperiment& experiment, const Progress& progress)
{
    return SceneRun::of(experiment).map([&](const SceneRun& start) {
        const std::size_t worlds = experiment.faults.empty() ? 1 : 2;
        TracedRun main = traced(start, stepsUntil(experiment.figure.moment, start.schedule()),
                                partOf(progress, 0, worlds));
        const Message trouble = main.run.trouble();
        const bool blewUp = main.run.blewUp();
        if (blewUp)
            main = traced(start, main.run.lastWhole(), {});
        std::optional<TracedRun> correct;
        if (worlds == 2) {
            SceneSubject faultless = experiment;
            faultless.faults.clear();
            correct = traced(SceneRun::of(faultless).value(), main.run.steps(), partOf(progress, 1, worlds));
        }

        std::vector<Chart> charts;
        for (const ChartKind kind : experiment.charts.empty()
                                        ? std::vector{ChartKind::Scene, ChartKind::Energy, ChartKind::Phase}
                                        : experiment.charts)
            charts.push_back(
                kind == ChartKind::Scene
                    ? Chart{.kind = kind, .title = infoOn(kind).name}
                    : main.trace.chart(kind, experiment, experiment, correct ? &correct->trace : nullptr));
        for (Chart& chart : charts) // Only as far as it has run.
            if (chart.againstTime() && main.run.time() > 0 && !experiment.axesOf(chart.kind).x)
                chart.x.range = {0, main.run.time()};
        Figure figure = figureOf(experiment, main.run, correct ? &correct->run : nullptr, std::move(charts));
        figure.isBurst = blewUp;
        if (blewUp)
            figure.world = Burst(main.run).at(1);
        if (!trouble.empty())
            figure.remarks.push_back({infoOn(ChartKind::Scene).name, trouble});
        return figure;
    });
}

Result<Figure> runEquations(const EquationExperiment& experiment, const Progress& progress)
{
    return makePlan(experiment).and_then([&](const Plan& plan) -> Result<Figure> {
        const std::optional<Study> result = study(plan, experiment, progress);
        if (!result)
            return failure(phrase("Stopped."));
        for (const Chart& chart : result->charts)
            if (chart.series.empty() && chart.kind != ChartKind::Step)
                return failure(chart.caption.at({infoOn(chart.kind).id}));
        Figure figure = figureOf(experiment, *result);
        figure.time = experiment.figure.moment.value_or(endOfTime);
        return figure;
    });
}

} // namespace

Figure figureOf(const EquationExperiment& experiment, const Study& study)
{
    return {.title = headline(study.plan, experiment.title),
            .charts = study.charts,
            .experiment = experiment,
            .remarks = study.remarks};
}

Figure figureOf(const SceneExperiment& experiment, const SceneRun& run, const SceneRun* correct,
                std::vector<Chart> charts)
{
    return {.title = sceneTitle(experiment, run.time()),
            .charts = std::move(charts),
            .experiment = experiment,
            .world = run.world(),
            .time = run.time(),
            .correctWorld = correct ? std::optional(correct->world()) : std::nullopt};
}

std::optional<Figure> figureOf(const EquationSession& session, const ChartGrid& grid)
{
    if (!session.study())
        return std::nullopt;
    Figure figure = figureOf(session.experiment(), *session.study());
    figure.charts = grid.shownCharts();
    grid.keepZoomIn(figure.experiment);
    return figure;
}

Figure figureOf(const ScenePlayer& player, const ChartGrid& grid)
{
    std::vector<Chart> charts = grid.shownCharts();
    charts.insert(charts.begin(), {.kind = ChartKind::Scene, .title = infoOn(ChartKind::Scene).name});
    // With what the user did, so that the figure comes alive as it was.
    SceneExperiment experiment = player.experiment();
    grid.keepZoomIn(experiment);
    experiment.scene = player.recording().experiment.scene;
    experiment.stepping.overrideWith({.duration = player.run().schedule().duration});
    if (experiment.faults.empty())
        std::erase_if(experiment.scene.events,
                      [](const Event& event) { return std::holds_alternative<action::Look>(event.action); });
    Figure figure = figureOf(experiment, player.run(), player.correctRun(), charts);
    figure.world = player.shownWorld();
    figure.isBurst = player.isBursting();
    return figure;
}

Message sceneTitle(const Appearance& experiment, double time)
{
    const Message when = verbatim("t = " + withDecimals(time, 2).toStdString() + " s");
    return experiment.title.empty() ? when : phrase("%1, %2").arg(experiment.title).arg(when);
}

Experiment experimentFor(const Figure& figure, int chart)
{
    Experiment experiment = figure.experiment;
    std::vector<ChartKind>& kinds = experiment.figure.charts;
    if (chart >= 0 && chart < std::ssize(figure.charts)) {
        kinds = {figure.charts[chart].kind};
    } else if (kinds.empty()) {
        std::ranges::transform(figure.charts, std::back_inserter(kinds), &Chart::kind);
        kinds.erase(std::ranges::unique(kinds).begin(), kinds.end());
    }
    if (figure.world) {
        // A little early, so that the number is short and still means the same step.
        const Schedule schedule = scheduleOf(experiment.stepping()).value_or(Schedule{});
        const double shortest = std::ranges::min(schedule.dt);
        experiment.figure.moment =
            figure.time < schedule.duration
                ? std::optional(std::max(0.0, snapped(figure.time - shortest / 4, shortest / 8)))
                : std::nullopt;
    }
    return experiment;
}

Result<Figure> runForFigure(Experiment experiment, const Progress& progress)
{
    if (!experiment.figure.charts.empty())
        experiment.charts = experiment.figure.charts;
    return experiment.visit(
        [&](const SceneExperiment& onScene) { return runScene(onScene, progress); },
        [&](const EquationExperiment& onEquations) { return runEquations(onEquations, progress); });
}

} // namespace dtlab
