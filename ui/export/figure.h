#pragma once

#include "core/base/progress.h"
#include "core/charts/study.h"
#include "core/experiment/scene_run.h"
#include "ui/charts/curves.h"

namespace dtlab {

class ScenePlayer;

/// Charts on their way to a file.
struct Figure {
    Message title;
    std::vector<Chart> charts; ///< One of ChartKind::Scene stands for the 3D view.
    Experiment experiment;     ///< Travels inside the file, so that the figure can be made live again.
    std::optional<World> world;
    double time = endOfTime; ///< Curves are drawn up to here.
    std::vector<Remark> remarks;
    std::optional<World> correctWorld; ///< Beside a world with faults.
};

Figure figureOf(const Study& study, std::vector<Chart> charts);
Figure figureOf(const Experiment& experiment, const SceneRun& run, const SceneRun* correct,
                std::vector<Chart> charts);

/// The 3D view as it stands, then the charts.
Figure figureOf(const ScenePlayer& player, std::vector<Chart> charts);

/// Runs the experiment to its end.
Result<Figure> runForFigure(const Experiment& experiment, const Progress& progress = {});

} // namespace dtlab
