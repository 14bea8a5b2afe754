#pragma once

#include "ui/charts/annotations.h"
#include "ui/charts/chart_axes.h"
#include "ui/charts/labels.h"
#include "ui/charts/legend.h"
#include "ui/text/typeset.h"

namespace dtlab {

/// A chart laid out at one size. The window and the exporter both draw through it.
class ChartPicture {
public:
    /// With a typesetter, its words may have TeX in them.
    ChartPicture(Chart chart, QSizeF size, Theme theme, bool ownLegend, Typesetter* typesetter = nullptr);

    const Chart& chart() const { return chart_; }
    const PlotArea& area() const { return area_; }
    /// Worked out when first asked for. That needs no fonts, so another thread may do it while this one
    /// paints the frame.
    const Curves& curves() const;
    const Labels& labels() const;
    const Annotations& annotations() const { return annotations_; }

    /// The axes and all the words around them.
    void paintFrame(QPainter& painter, ChartAxes& axes) const;
    /// All that is written inside the plot by this time.
    void paintWords(QPainter& painter, double time) const;
    void paintFormula(QPainter& painter, const Typeset& formula) const;
    void paintFlow(QPainter& painter) const;
    /// A marker where each curve is at this time.
    void paintHeads(QPainter& painter, double time) const;

private:
    Chart chart_;
    Theme theme_;
    Typesetter* typesetter_;
    Lettering title_;
    Legend legend_;
    double legendRow_; ///< Its height, where it does not fit beside the title.
    PlotArea area_;
    mutable std::optional<Curves> curves_;
    Legend listInCorner_;
    Annotations annotations_;
    mutable std::optional<Labels> labels_;
};

} // namespace dtlab
