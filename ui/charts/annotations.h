#pragma once

#include "ui/charts/plot_area.h"
#include "ui/text/typesetter.h"

namespace dtlab {

/// A label that spells a curve's name takes that curve's colour, and the place of its name on the curve.
bool isNameOf(const ChartAnnotation& annotation, const Series& curve);

/// The arrows, labels, marks and guide lines of one chart, in pixels.
class Annotations {
public:
    Annotations(const Chart& chart, const PlotArea& area, const Theme& theme, Typesetter* typesetter);

    void paint(QPainter& painter) const;
    /// What they cover, for other labels to keep clear of.
    std::vector<QRectF> boxes() const;

    /// Something that the mouse can take hold of.
    struct Grip {
        std::size_t index = 0; ///< Among the chart's annotations.
        /// It moves ChartAnnotation::from rather than `at`: the words, or an arrow's tail.
        bool isTail = false;
        QRectF box;
    };
    std::vector<Grip> grips() const;

private:
    struct Placed {
        std::size_t index = 0;
        ChartAnnotation::Kind kind = ChartAnnotation::Kind::Label;
        QLineF line; ///< It ends at the point that is meant.
        QString text;
        QRectF words;
        QColor colour; ///< Of its words.
    };

    Theme theme_;
    Typesetter* typesetter_;
    std::vector<Placed> placed_;
};

} // namespace dtlab
