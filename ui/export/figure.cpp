#include "ui/export/figure.h"

#include "core/base/text.h"
#include "core/charts/scene_trace.h"

namespace dtlab {
namespace {

Result<Figure> runScene(const Experiment& experiment, const Progress& progress)
{
    return SceneRun::of(experiment).map([&](SceneRun run) {
        SceneTrace trace(experiment, run);
        while (run.advance() && goOn(progress, run.shareDone()))
            trace.add(run);
        std::vector<Chart> charts;
        for (const ChartKind kind : experiment.charts.empty()
                                        ? std::vector{ChartKind::Scene, ChartKind::Energy, ChartKind::Phase}
                                        : experiment.charts)
            charts.push_back(kind == ChartKind::Scene ? Chart{.kind = kind, .title = infoOn(kind).name}
                                                      : trace.chart(kind, experiment.view.tracked));
        Figure figure = figureOf(experiment, run.world(), run.time(), std::move(charts));
        if (!run.trouble().empty())
            figure.remarks.push_back({infoOn(ChartKind::Scene).name, run.trouble()});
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

Figure figureOf(const Experiment& experiment, const World& world, double time, std::vector<Chart> charts)
{
    const Message when = verbatim("t = " + roundedText(time, 4) + " s");
    return {experiment.title.empty() ? when : phrase("%1, %2").arg(experiment.title).arg(when),
            std::move(charts), experiment, world, time};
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
