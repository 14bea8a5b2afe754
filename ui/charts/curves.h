#pragma once

#include "ui/charts/strokes.h"

#include <QPainterPath>

class QPainter;

namespace dtlab {

/// Earlier than anything that playback reveals, and later than what is always there.
inline constexpr double dawn = std::numeric_limits<double>::lowest();
inline constexpr double endOfTime = std::numeric_limits<double>::infinity();

/// A chart's series in pixels, ready to be drawn whole, or a moment at a time.
class Curves {
public:
    Curves(const Chart& chart, const PlotArea& area, Theme theme);

    /// What is there from the start: the true solution, and all that has no time.
    void paintStill(QPainter& painter) const;
    /// What playback adds after `from`, up to `to`.
    void paintBetween(QPainter& painter, double from, double to) const;
    /// All up to `time`, as whole lines with dashed pens, which is what a drawing program wants to edit.
    void paintWhole(QPainter& painter, double time) const;

    /// Every line, for finding room between them.
    std::vector<Stroke> allStrokes() const;

private:
    struct Drawn {
        Series::Role role;
        std::optional<CurveLook> look;
        std::vector<Stroke> strokes;
        std::vector<Stroke> dashes;
        bool solid = false;
        bool fine = false;
        std::vector<Spot> markers;
        std::vector<std::pair<double, QPainterPath>> fills;
    };

    void placeMarkers(const Chart& chart, const PlotArea& area);
    QPen pen(const Drawn& drawn, bool withDashes) const;
    void paintFills(QPainter& painter, double from, double to) const;
    void paintMarks(QPainter& painter, const Drawn& drawn, double from, double to) const;

    Theme theme_;
    std::vector<Drawn> drawn_; ///< In the order of the chart's series.
    std::vector<int> order_;   ///< Solid lines first, so that they show through dashed ones that coincide.
    double fillOpacity_ = 0;
};

} // namespace dtlab
