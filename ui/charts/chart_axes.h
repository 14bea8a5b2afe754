#pragma once

#include "ui/charts/plot_area.h"

#include <memory>

class QPainter;

namespace dtlab {

/// The grid, ticks and tick labels of a chart, as a QChart. This is the only door to Qt Charts,
/// which Qt has deprecated; and curves are not its series, which redraw too slowly to animate.
class ChartAxes {
public:
    explicit ChartAxes(const Theme& theme);
    ~ChartAxes();

    void paint(QPainter& painter, const PlotArea& area);

private:
    struct Items;
    std::unique_ptr<Items> items_;
};

} // namespace dtlab
