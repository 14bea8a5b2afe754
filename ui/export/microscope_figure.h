#pragma once

#include "ui/export/figure.h"

namespace dtlab {

/// It shows the picture, the working and the residual. The experiment's own charts are for a scene that runs,
/// so they count only if they include one of the microscope's, or if its figure chooses them.
Result<Figure> figureUnderMicroscope(const SceneExperiment& experiment, Inspection inspection);

/// Moves a figure of the microscope to another stop of its step.
void showStop(Figure& figure, const Stop& stop);

} // namespace dtlab
