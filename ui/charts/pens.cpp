#include "ui/charts/pens.h"

namespace dtlab {

double lineWidth(Series::Role role, const Theme& theme)
{
    return theme.zoom * (role == Series::Role::Exact ? 5.5 : role == Series::Role::Guide ? 1.1 : 2);
}

QPen penOf(Series::Role role, const std::optional<CurveLook>& look, const Theme& theme)
{
    const SeriesStyle style = theme.styleOf(look);
    const double width = lineWidth(role, theme);
    QPen pen(role == Series::Role::Exact ? theme.exact : style.colour, width, Qt::SolidLine, Qt::RoundCap,
             Qt::RoundJoin);
    QList<qreal> dashes = role == Series::Role::Guide ? QList<qreal>{3, 4} : style.dashes;
    for (qreal& length : dashes)
        length *= theme.zoom / width;
    if (!dashes.isEmpty() && role != Series::Role::Arrows && role != Series::Role::Crosses)
        pen.setDashPattern(dashes);
    return pen;
}

void paintMarker(QPainter& painter, Marker marker, QPointF at, double radius, const QColor& colour)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    const auto polygon = [&](QPolygonF corners) {
        for (QPointF& corner : corners)
            corner = at + radius * corner;
        painter.drawConvexPolygon(corners);
    };
    switch (marker) {
    case Marker::Circle: painter.drawEllipse(at, radius, radius); break;
    case Marker::Square: polygon({{-0.9, -0.9}, {0.9, -0.9}, {0.9, 0.9}, {-0.9, 0.9}}); break;
    case Marker::Peak: polygon({{0, -1.45}, {1.3, 0.85}, {-1.3, 0.85}}); break;
    case Marker::Wedge: polygon({{0, 1.45}, {1.3, -0.85}, {-1.3, -0.85}}); break;
    case Marker::Diamond: polygon({{0, -1.3}, {1.3, 0}, {0, 1.3}, {-1.3, 0}}); break;
    case Marker::Cross:
        painter.setPen(QPen(colour, 0.5 * radius, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(at - 0.85 * QPointF(radius, radius), at + 0.85 * QPointF(radius, radius));
        painter.drawLine(at - 0.85 * QPointF(radius, -radius), at + 0.85 * QPointF(radius, -radius));
    }
}

void paintSwatch(QPainter& painter, const QRectF& room, Series::Role role,
                 const std::optional<CurveLook>& look, const Theme& theme)
{
    painter.setPen(penOf(role, look, theme));
    painter.drawLine(QPointF(room.left() + 3, room.center().y()),
                     QPointF(room.right() - 3, room.center().y()));
    if (const SeriesStyle style = theme.styleOf(look); look)
        paintMarker(painter, style.marker, room.center(), 3.6 * theme.zoom, style.colour);
}

} // namespace dtlab
