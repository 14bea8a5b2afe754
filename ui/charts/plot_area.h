#pragma once

#include "ui/charts/ticks.h"
#include "ui/style/theme.h"

#include <QRectF>

namespace dtlab {

/// Where a chart's parts go, and how its values map to pixels.
struct PlotArea {
    QSizeF size;
    QRectF plot;
    QRectF footer; ///< For the caption or the formula.
    Axis x;        ///< With equal aspect, wider than the chart asked for.
    Axis y;
    Scale across;
    Scale up;
    std::vector<Tick> xTicks;
    std::vector<Tick> yTicks;
    double detail = 1; ///< The theme's.

    QPointF pixelOf(const Point& point) const
    {
        return {plot.left() + across.shareOf(point.x) * plot.width(),
                plot.bottom() - up.shareOf(point.y) * plot.height()};
    }

    Point valueAt(QPointF pixel) const
    {
        return {across.valueAt((pixel.x() - plot.left()) / plot.width()),
                up.valueAt((plot.bottom() - pixel.y()) / plot.height())};
    }

    /// Whether a pixel is on the plot or its rim. Never for one that is not finite.
    bool shows(QPointF pixel) const
    {
        return pixel.x() >= plot.left() - 1 && pixel.x() <= plot.right() + 1 && pixel.y() >= plot.top() - 1 &&
               pixel.y() <= plot.bottom() + 1;
    }

    /// Whether the two have the same frame, so that what was drawn in one fits the other.
    bool matches(const PlotArea& other) const
    {
        return size == other.size && plot == other.plot && x.range == other.x.range &&
               y.range == other.y.range && y.log == other.y.log;
    }
};

/// `heading` is the height of what stands above the plot.
PlotArea layOut(const Chart& chart, QSizeF size, const Theme& theme, double heading);

QPointF nearestIn(const QRectF& box, QPointF point);
/// By the shortest way.
QRectF movedInto(const QRectF& room, QRectF box);

QFont tickFont(const Theme& theme);
QFont captionFont(const Theme& theme);

} // namespace dtlab
