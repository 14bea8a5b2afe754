#include "ui/export/figure.h"

#include "core/base/text.h"
#include "core/charts/scene_trace.h"
#include "ui/scene/scene_player.h"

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

Result<Figure> runScene(const Experiment& experiment, const Progress& progress)
{
    return SceneRun::of(experiment).map([&](const SceneRun& start) {
        const std::size_t worlds = experiment.faults.empty() ? 1 : 2;
        TracedRun main = traced(start, start.schedule().steps, partOf(progress, 0, worlds));
        const Message trouble = main.run.trouble();
        if (main.run.blewUp()) // Its last good state can be drawn.
            main = traced(start, main.run.steps(), {});
        std::optional<TracedRun> correct;
        if (worlds == 2) {
            Experiment faultless = experiment;
            faultless.faults.clear();
            correct = traced(SceneRun::of(faultless).value(), main.run.steps(), partOf(progress, 1, worlds));
        }

        std::vector<Chart> charts;
        for (const ChartKind kind : experiment.charts.empty()
                                        ? std::vector{ChartKind::Scene, ChartKind::Energy, ChartKind::Phase}
                                        : experiment.charts)
            charts.push_back(kind == ChartKind::Scene
                                 ? Chart{.kind = kind, .title = infoOn(kind).name}
                                 : main.trace.chart(kind, experiment, correct ? &correct->trace : nullptr));
        Figure figure = figureOf(experiment, main.run, correct ? &correct->run : nullptr, std::move(charts));
        if (!trouble.empty())
            figure.remarks.push_back({infoOn(ChartKind::Scene).name, trouble});
        return figure;
    });
}

} // namespace

Figure figureOf(const Study& study, std::vector<Chart> charts)
{
    return {.title = headline(study.plan),
            .charts = std::move(charts),
            .experiment = study.plan.experiment,
            .remarks = study.remarks};
}

Figure figureOf(const Experiment& experiment, const SceneRun& run, const SceneRun* correct,
                std::vector<Chart> charts)
{
    const Message when = verbatim("t = " + roundedText(run.time(), 4) + " s");
    return {.title = experiment.title.empty() ? when : phrase("%1, %2").arg(experiment.title).arg(when),
            .charts = std::move(charts),
            .experiment = experiment,
            .world = run.world(),
            .time = run.time(),
            .correctWorld = correct ? std::optional(correct->world()) : std::nullopt};
}

Figure figureOf(const ScenePlayer& player, std::vector<Chart> charts)
{
    charts.insert(charts.begin(), {.kind = ChartKind::Scene, .title = infoOn(ChartKind::Scene).name});
    // With what the user did, so that the figure comes alive as it was.
    Experiment experiment = player.experiment();
    experiment.scene = player.recording().experiment.scene;
    experiment.stepping.overrideWith({.duration = player.run().schedule().duration});
    if (experiment.scene && experiment.faults.empty())
        std::erase_if(experiment.scene->events,
                      [](const Event& event) { return std::holds_alternative<action::Look>(event.action); });
    return figureOf(experiment, player.run(), player.correctRun(), charts);
}

Result<Figure> runForFigure(const Experiment& experiment, const Progress& progress)
{
    if (experiment.scene)
        return runScene(experiment, progress);
    return makePlan(experiment).and_then([&](const Plan& plan) -> Result<Figure> {
        const std::optional<Study> result = study(plan, progress);
        if (!result)
            return failure(phrase("Stopped."));
        for (const Chart& chart : result->charts)
            if (chart.series.empty() && chart.kind != ChartKind::Step)
                return failure(chart.caption.at({infoOn(chart.kind).id}));
        return figureOf(*result, result->charts);
    });
}

} // namespace dtlab
