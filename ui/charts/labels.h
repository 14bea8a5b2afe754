#pragma once

#include "ui/charts/curves.h"
#include "ui/text/typesetter.h"

namespace dtlab {

/// A chart's notes, its curves' names, and a word on those that leave the frame, each placed where it covers
/// least.
class Labels {
public:
    /// They keep clear of what is `taken`.
    Labels(const Chart& chart, const PlotArea& area, const Curves& curves, Theme theme,
           Typesetter* typesetter, std::vector<QRectF> taken);

    /// Those whose moment has come.
    void paint(QPainter& painter, double time) const;
    /// Where it has put the names of the curves.
    std::vector<std::pair<QString, QRectF>> names() const;

private:
    struct Label {
        Spot anchor;
        QString text;
        QColor colour;
        QRectF box;
        std::vector<Spot> otherAnchors; ///< A curve's name may stand anywhere along it.
        std::vector<QPointF> rivals;    ///< Points along the other curves, which it must not seem to name.
        bool hasBacking = true;
    };

    std::optional<Label> exitOf(const Chart& chart, const Series& series, const PlotArea& area) const;
    void noteExits(const Chart& chart, const PlotArea& area);
    void nameCurves(const Chart& chart, const PlotArea& area);
    void place(const PlotArea& area, const Curves& curves, std::vector<QRectF> taken);

    Theme theme_;
    Typesetter* typesetter_;
    QFont font_;
    std::vector<Label> labels_;
};

} // namespace dtlab
