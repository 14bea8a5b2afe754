#pragma once

#include "ui/style/theme.h"

#include <QPainter>

// How a series is drawn, the same in a chart, a legend and a readout.

namespace dtlab {

double lineWidth(Series::Role role, const Theme& theme);
/// The pen of a series, with its dashes.
QPen penOf(Series::Role role, const std::optional<CurveLook>& look, const Theme& theme);
void paintMarker(QPainter& painter, Marker marker, QPointF at, double radius, const QColor& colour);
/// A short sample of the line, with its marker.
void paintSwatch(QPainter& painter, const QRectF& room, Series::Role role,
                 const std::optional<CurveLook>& look, const Theme& theme);

} // namespace dtlab
