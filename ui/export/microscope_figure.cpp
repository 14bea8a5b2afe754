#include "ui/export/microscope_figure.h"

#include <algorithm>
#include <utility>

namespace dtlab {
namespace {

/// Those of the kinds that the stop has: a stage that does not iterate has no error to chart.
void addMicroscopeCharts(Figure& figure, const std::vector<ChartKind>& kinds)
{
    const Closeup& closeup = figure.inspection->closeup;
    for (const ChartKind kind : kinds) {
        if (kind == ChartKind::Scene)
            figure.charts.push_back({.kind = kind, .title = closeup.place});
        else if (kind == ChartKind::Working)
            figure.charts.push_back({.kind = kind, .title = infoOn(kind).name});
        else if (kind == ChartKind::Residual && closeup.residuals)
            figure.charts.push_back(*closeup.residuals);
    }
}

Message microscopeTitle(const Experiment& experiment, const Inspection& inspection)
{
    Message step =
        phrase("%1, in step %2").arg(inspection.closeup.title).arg(inspection.walk->frame().world.steps + 1);
    if (const auto* scene = std::get_if<SceneSubject>(&experiment.subject);
        scene && !scene->faults.empty() && scene->runs.empty() &&
        scene->microscope.value_or(Bookmark{}).world == 1)
        step = phrase("%1 of the broken engine").arg(step);
    return experiment.title.empty() ? step : phrase("%1: %2").arg(experiment.title).arg(step);
}

} // namespace

Result<Figure> figureUnderMicroscope(const SceneExperiment& experiment, Inspection inspection)
{
    Figure figure{.title = microscopeTitle(experiment, inspection), .experiment = experiment};
    figure.inspection = std::make_shared<const Inspection>(std::move(inspection));
    const bool isChosen =
        !experiment.figure.charts.empty() ||
        std::ranges::any_of(experiment.charts, [](ChartKind kind) { return infoOn(kind).forMicroscope(); });
    for (const ChartKind kind : isChosen ? experiment.charts : std::vector<ChartKind>())
        if (kind != ChartKind::Scene && !infoOn(kind).forMicroscope())
            return failure(phrase("Under the microscope, the charts are scene, working and residual.")
                               .at({infoOn(kind).id}));
    addMicroscopeCharts(figure, isChosen
                                    ? experiment.charts
                                    : std::vector{ChartKind::Scene, ChartKind::Working, ChartKind::Residual});
    if (figure.charts.empty())
        return failure(phrase("This stage does not iterate, so it has no error to chart."));
    return figure;
}

void showStop(Figure& figure, const Stop& stop)
{
    const Inspection& old = *figure.inspection;
    figure.inspection = std::make_shared<const Inspection>(
        Inspection{old.walk, closeupOf(*old.walk, stop, old.closeup.scene)});
    figure.title = microscopeTitle(figure.experiment, *figure.inspection);
    std::vector<ChartKind> kinds;
    for (const Chart& chart : std::exchange(figure.charts, {}))
        kinds.push_back(chart.kind);
    addMicroscopeCharts(figure, kinds);
}

} // namespace dtlab
