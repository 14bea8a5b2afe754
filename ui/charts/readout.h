#pragma once

#include "ui/charts/chart_picture.h"

namespace dtlab {

/// The time that the pointer indicates, if it is on the plot, and in phase space near a curve.
std::optional<double> timeUnder(const ChartPicture& picture, QPointF pixel, double latest);

/// The time of the next step in sight, or with a direction of -1 the one before. Without `from`, it is the
/// first or the last. A long run goes by several steps at once.
std::optional<double> timeBeside(const ChartPicture& picture, std::optional<double> from, int direction,
                                 double latest);

/// What paintReadout() lists, with names in place of swatches, for a screen reader.
QString spokenReadout(const Chart& chart, double time);

/// Marks each curve's step nearest to this time, and lists their values.
void paintReadout(QPainter& painter, const ChartPicture& picture, double time, const Theme& theme);

} // namespace dtlab
