#pragma once

#include "ui/style/theme.h"

#include <QPainter>

// How a series is drawn, the same in a chart, a legend and a readout.

namespace dtlab {

/// Of lines and markers. A journal draws them finer than a screen does.
double penZoom(const Theme& theme);
double lineWidth(Series::Role role, const Theme& theme);
/// The pen of a series, with its dashes.
QPen penOf(Series::Role role, const std::optional<CurveLook>& look, const Theme& theme);
void paintMarker(QPainter& painter, Marker marker, QPointF at, double radius, const QColor& colour);
/// At the end of the line.
void paintArrowHead(QPainter& painter, QLineF line, double size, const QColor& colour);
/// A short sample of the line, with its marker.
void paintSwatch(QPainter& painter, const QRectF& room, Series::Role role,
                 const std::optional<CurveLook>& look, const Theme& theme, bool hasMarker = true);

} // namespace dtlab
