#pragma once

#include "core/base/progress.h"
#include "core/charts/study.h"
#include "core/experiment/experiment.h"
#include "core/microscope/inspection.h"
#include "ui/charts/curves.h"

namespace dtlab {

/// Charts on their way to a file.
struct Figure {
    Message title;
    std::vector<Chart> charts; ///< One of ChartKind::Scene stands for the 3D view.
    Experiment experiment;     ///< Travels inside the file, so that the figure can be made live again.
    std::optional<World> world;
    double time = endOfTime; ///< Curves are drawn up to here.
    std::vector<Remark> remarks;
    bool isBurst = false;           ///< `world` is flying apart, just after `time`.
    std::vector<World> otherWorlds; ///< Of the scene's further variants, beside `world`.
    bool isMoving = false;          ///< A frame of an animation, with a marker at the head of each curve.
    double sharpness = 1;           ///< Of the 3D view: less for a preview.
    /// Under the microscope: its picture stands for the 3D view, and its formula is ChartKind::Working.
    std::shared_ptr<const Inspection> inspection;
    bool hidesResults = false; ///< Of the microscope, beside a question about them.
};

/// Whether its figure is of one step, and not of a run.
bool isUnderMicroscope(const Experiment& experiment);

Figure figureOf(const EquationExperiment& experiment, const Study& study);
/// With its title, and no worlds yet.
Figure figureAt(const SceneExperiment& experiment, double time, std::vector<Chart> charts);

Message sceneTitle(const Appearance& experiment, double time);

/// The experiment whose figure is this one, or only its chart of this index.
Experiment experimentFor(const Figure& figure, int chart = -1);

/// Runs the experiment to its end, or to its figure's moment.
Result<Figure> runForFigure(Experiment experiment, const Progress& progress = {});

} // namespace dtlab
