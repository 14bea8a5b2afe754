#pragma once

#include "ui/charts/chart_picture.h"

namespace dtlab {

/// The time that the pointer indicates, if it is on the plot, and in phase space near a curve.
std::optional<double> timeUnder(const ChartPicture& picture, QPointF pixel, double latest);

/// Marks each curve's step nearest to this time, and lists their values.
void paintReadout(QPainter& painter, const ChartPicture& picture, double time, const Theme& theme);

} // namespace dtlab
