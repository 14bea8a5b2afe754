#pragma once

#include "ui/export/figure.h"
#include "ui/text/kit.h"

namespace dtlab {

/// Draws a figure over the whole of `size`. Type and lines scale with it, so that a figure looks
/// the same at any resolution.
void paintFigure(QPainter& painter, const Figure& figure, QSize size, const Kit& kit);

} // namespace dtlab
