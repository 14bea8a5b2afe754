#pragma once

#include "ui/charts/pens.h"
#include "ui/text/lettering.h"

#include <span>

namespace dtlab {

/// The named series of some charts, each once, set like words in lines.
class Legend {
public:
    /// With a typesetter, names may have TeX in them.
    Legend(std::span<const Chart> charts, Theme theme, Typesetter* typesetter = nullptr);

    bool empty() const { return entries_.empty(); }
    double widthOnOneLine() const;
    double heightFor(double width) const;
    void paint(QPainter& painter, const QRectF& room) const;
    /// As a list in one corner of a plot.
    void paintInCorner(QPainter& painter, const QRectF& plot, LegendPlace corner) const;
    /// What that list covers. Nothing where `corner` is none.
    QRectF cornerOf(const QRectF& plot, LegendPlace corner) const;

private:
    struct Entry {
        Series::Role role;
        std::optional<CurveLook> look;
        QString text;
        Lettering lettering;
        double width;
        bool hasMarker;
    };

    std::vector<QRectF> boxes(double width) const;
    void paintEntry(QPainter& painter, const Entry& entry, const QRectF& box) const;

    Theme theme_;
    std::vector<Entry> entries_;
};

/// Whether the charts have too many curves for a legend beside each title, and can share one: a look must
/// mean the same in all of them.
bool needSharedLegend(std::span<const Chart> charts);

} // namespace dtlab
