#pragma once

#include "ui/charts/plot_area.h"

#include <QPolygonF>

// From a series' values to pixels that are safe and quick to draw. Everything is clipped here, not by
// the painter: SVG drops a painter's clipping, and one point at 1e300 would flood the plot.

namespace dtlab {

struct Spot {
    QPointF at;
    double time = 0;
};

using Stroke = std::vector<Spot>;

/// The parts of a line that lie inside the plot, without the points that change it by less than a quarter of
/// a pixel.
std::vector<Stroke> strokesOf(const std::vector<Point>& points, const PlotArea& area, bool againstTime);

/// Cuts strokes into their dashes, by length along the line, so that they can be drawn a little at a time.
/// The pattern counts in pen widths, as a QPen's does.
std::vector<Stroke> dashed(const std::vector<Stroke>& strokes, const QList<qreal>& pattern, double penWidth);

double distanceOf(QPointF a, QPointF b);
double lengthOf(const std::vector<Stroke>& strokes);
QPolygonF polygonOf(const Stroke& stroke);
Spot between(const Spot& from, const Spot& to, double share);

/// Where a series is at a time, between its points; a gap before it starts and after it ends.
Point pointAtTime(const std::vector<Point>& points, double time);

} // namespace dtlab
