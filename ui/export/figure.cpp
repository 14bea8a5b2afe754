#include "ui/export/figure.h"

#include "core/charts/scene_charts.h"
#include "core/scenes/burst.h"
#include "core/scenes/variants.h"
#include "ui/export/microscope_figure.h"
#include "ui/text/numbers.h"

namespace dtlab {
namespace {

/// A world at the figure's moment, and what led up to it.
struct TracedRun {
    SceneTrace trace;
    World world; ///< If it has blown up by then, flying apart.
    double time = 0;
    bool blewUp = false;
    Message trouble;
};

/// With `keepsExplosion`, the trace goes on to the last step that has numbers, so that its curves are seen to
/// leave the frame.
TracedRun traced(const SceneRun& start, double until, bool keepsExplosion, const Progress& progress)
{
    SceneRun run = start;
    SceneTrace trace(start);
    while (run.isBehind(until) && run.advance(progress) && goOn(progress, run.shareDone()))
        trace.add(run);
    if (!run.blewUp())
        return {std::move(trace), run.world(), run.time(), false, run.trouble()};
    SceneRun whole = start;
    while (whole.steps() < run.lastWhole())
        whole.advance();
    if (!keepsExplosion)
        trace.cutAfter(whole);
    return {std::move(trace), Burst(whole).at(1), whole.time(), true, run.trouble()};
}

/// The end of the step in which the moment lies.
double endOfStepAt(std::optional<double> moment, const Schedule& schedule)
{
    const bool isEarly = moment && *moment < schedule.duration;
    return schedule.timeOf(isEarly ? scheduleOfDuration(schedule.dt, *moment).value_or(schedule).steps
                                   : schedule.steps);
}

std::vector<Chart> chartsOf(const SceneExperiment& experiment, std::span<const TracedWorld> worlds,
                            double time)
{
    std::vector<Chart> charts;
    for (const ChartKind kind : experiment.charts.empty()
                                    ? std::vector{ChartKind::Scene, ChartKind::Energy, ChartKind::Phase}
                                    : experiment.charts)
        charts.push_back(kind == ChartKind::Scene ? Chart{.kind = kind, .title = infoOn(kind).name}
                                                  : sceneChart(kind, experiment, experiment, worlds));
    for (Chart& chart : charts) // Only as far as it has run.
        if (chart.againstTime() && time > 0 && !experiment.axesOf(chart.kind).x)
            chart.x.range = {0, time};
    return charts;
}

/// A world that blows up ends the figure, unless it is one of several runs.
Result<Figure> runScene(const SceneExperiment& experiment, const Progress& progress)
{
    if (isUnderMicroscope(experiment)) {
        if (experiment.engine)
            return failure(notOnOutsideEngine().at({"microscope"}));
        SceneExperiment inspected = experiment;
        Bookmark& bookmark = inspected.microscope.emplace(experiment.microscope.value_or(Bookmark{}));
        bookmark.time = experiment.figure.moment ? experiment.figure.moment : bookmark.time;
        return inspect(inspected, progress).and_then([&](Inspection inspection) {
            return figureUnderMicroscope(inspected, std::move(inspection));
        });
    }
    return SceneRun::of(experiment).and_then([&](const SceneRun& first) -> Result<Figure> {
        const std::vector<SceneVariant> variants = variantsOf(experiment).value();
        double time = endOfStepAt(experiment.figure.moment, first.schedule());
        std::vector<TracedRun> runs;
        std::vector<TracedWorld> worlds;
        runs.reserve(variants.size()); // So that no trace moves.
        for (std::size_t i = 0; i < variants.size(); ++i) {
            const Result<SceneRun> start = i == 0 ? first : SceneRun::of(variants[i].subject);
            if (!start)
                return failure(start.error());
            const TracedRun& run = runs.emplace_back(
                traced(*start, time, experiment.hasRuns(), partOf(progress, i, variants.size())));
            if (start->outside() && !start->outside()->trouble().empty())
                return failure(start->outside()->trouble());
            worlds.push_back({tagOf(variants[i], i), &run.trace});
            time = i == 0 && !experiment.hasRuns() ? run.time : time;
        }

        Figure figure = figureAt(experiment, time, chartsOf(experiment, worlds, time));
        figure.world = runs.front().world;
        figure.isBurst = runs.front().blewUp && !experiment.hasRuns();
        for (std::size_t i = 0; i < runs.size(); ++i) {
            if (i > 0)
                figure.otherWorlds.push_back(runs[i].world);
            if (!runs[i].trouble.empty())
                figure.remarks.push_back(
                    {variants.size() > 1 ? variants[i].label : infoOn(ChartKind::Scene).name,
                     runs[i].trouble});
        }
        return figure;
    });
}

Result<Figure> runEquations(const EquationExperiment& experiment, const Progress& progress)
{
    return makePlan(experiment).and_then([&](const Plan& plan) -> Result<Figure> {
        const std::optional<Study> result = study(plan, experiment, progress);
        if (!result)
            return failure(stoppedByUser());
        for (const Chart& chart : result->charts)
            if (chart.series.empty() && chart.kind != ChartKind::Step)
                return failure(chart.caption.at({infoOn(chart.kind).id}));
        Figure figure = figureOf(experiment, *result);
        figure.time = experiment.figure.moment.value_or(endOfTime);
        return figure;
    });
}

} // namespace

bool isUnderMicroscope(const Experiment& experiment)
{
    const auto* scene = std::get_if<SceneSubject>(&experiment.subject);
    return scene && (scene->microscope ||
                     std::ranges::any_of(experiment.figure.charts.empty() ? experiment.charts
                                                                          : experiment.figure.charts,
                                         [](ChartKind kind) { return infoOn(kind).forMicroscope(); }));
}

Figure figureOf(const EquationExperiment& experiment, const Study& study)
{
    return {.title = headline(study.plan, experiment.title),
            .charts = study.charts,
            .experiment = experiment,
            .remarks = study.remarks};
}

Figure figureAt(const SceneExperiment& experiment, double time, std::vector<Chart> charts)
{
    return {.title = sceneTitle(experiment, time),
            .charts = std::move(charts),
            .experiment = experiment,
            .time = time};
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
        // A little early, so that the number is short and still means the same step. A world on its way to
        // blowing up has no moment: it must run on until it does.
        const Schedule schedule = scheduleOf(experiment.stepping()).value_or(Schedule{});
        const double shortest = std::ranges::min(schedule.dt);
        experiment.figure.moment =
            figure.time < schedule.duration && !figure.isBurst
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
