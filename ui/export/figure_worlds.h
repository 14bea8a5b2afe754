#pragma once

#include "ui/export/figure.h"
#include "ui/text/kit.h"

class QPainter;

namespace dtlab {

/// The 3D views of a figure's worlds, side by side. `scale` is the sheet's pixels for each of the painter's.
void paintWorlds(QPainter& painter, const Figure& figure, const QRectF& room, double scale, const Kit& kit,
                 const Progress& progress);

} // namespace dtlab
