#include "ui/export/shown_figure.h"

#include "ui/charts/chart_grid.h"
#include "ui/equations/equation_session.h"
#include "ui/export/microscope_figure.h"
#include "ui/scene/scene_session.h"

namespace dtlab {

Figure figureOf(SceneSession& session, const ChartGrid& grid)
{
    const ScenePlayer& player = session.player();
    std::vector<Chart> charts = grid.shownCharts();
    charts.insert(charts.begin(), {.kind = ChartKind::Scene, .title = infoOn(ChartKind::Scene).name});
    // With what the user did, so that the figure comes alive as it was.
    SceneExperiment experiment = player.experiment();
    grid.keepZoomIn(experiment);
    experiment.scene.events = player.asPlayed().scene.events;
    std::erase_if(experiment.scene.events,
                  [&](const Event& event) { return event.time > player.run().time(); });
    experiment.stepping.overrideWith({.duration = player.run().schedule().duration});
    if (experiment.faults.empty())
        std::erase_if(experiment.scene.events,
                      [](const Event& event) { return std::holds_alternative<action::Look>(event.action); });
    if (const MicroscopeSession& microscope = session.microscope();
        microscope.walk() && microscope.closeup()) {
        experiment.charts.clear();
        experiment.figure.charts.clear();
        experiment.figure.moment.reset();
        Figure figure = figureUnderMicroscope(experiment, {microscope.walk(), *microscope.closeup()}).value();
        figure.hidesResults = session.player().playback().isLocked();
        return figure;
    }
    experiment.microscope.reset();
    Figure figure = figureAt(experiment, player.run().time(), charts);
    for (std::size_t world = 1; world < player.worldCount(); ++world)
        figure.otherWorlds.push_back(player.shownWorld(world));
    figure.world = player.shownWorld();
    figure.isBurst = player.isBursting();
    return figure;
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

} // namespace dtlab
