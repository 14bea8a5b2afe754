#pragma once

#include "ui/style/theme.h"
#include "ui/text/lettering.h"

#include <QPainter>

namespace dtlab {

double lineWidth(Series::Role role, const Theme& theme);
/// The pen of a series, with its dashes.
QPen penOf(Series::Role role, const std::optional<Look>& look, const Theme& theme);
void paintMarker(QPainter& painter, Marker marker, QPointF at, double radius, const QColor& colour);
/// A short sample of the line, with its marker.
void paintSwatch(QPainter& painter, const QRectF& room, Series::Role role, const std::optional<Look>& look,
                 const Theme& theme);

/// The named series of some charts, each once, set like words in lines.
class Legend {
public:
    /// With a typesetter, names may have TeX in them.
    Legend(std::span<const Chart> charts, Theme theme, Typesetter* typesetter = nullptr);

    bool empty() const { return entries_.empty(); }
    double widthOnOneLine() const;
    double heightFor(double width) const;
    void paint(QPainter& painter, const QRectF& room) const;

private:
    struct Entry {
        Series::Role role;
        std::optional<Look> look;
        QString text;
        Lettering lettering;
        double width;
    };

    std::vector<QRectF> boxes(double width) const;

    Theme theme_;
    std::vector<Entry> entries_;
};

} // namespace dtlab
