#pragma once

#include "ui/export/figure.h"

namespace dtlab {

class ChartGrid;
class EquationSession;
class SceneSession;

// Figures of what is on screen: the 3D view as it stands, and the charts as they are zoomed.

Figure figureOf(SceneSession& session, const ChartGrid& grid);
/// Nothing until the first run has finished.
std::optional<Figure> figureOf(const EquationSession& session, const ChartGrid& grid);

} // namespace dtlab
