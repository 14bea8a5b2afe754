#include "ui/charts/pens.h"

namespace dtlab {

double penZoom(const Theme& theme)
{
    return theme.zoom * (theme.serif ? 0.72 : 1);
}

double lineWidth(Series::Role role, const Theme& theme)
{
    return penZoom(theme) * (role == Series::Role::Exact   ? (theme.serif ? 4.2 : 5.5)
                             : role == Series::Role::Guide ? 1.1
                                                           : 2);
}

QPen penOf(Series::Role role, const std::optional<CurveLook>& look, const Theme& theme)
{
    const SeriesStyle style = theme.styleOf(look);
    const double width = lineWidth(role, theme);
    QPen pen(role == Series::Role::Exact ? theme.exact : style.colour, width, Qt::SolidLine, Qt::RoundCap,
             Qt::RoundJoin);
    QList<qreal> dashes = role == Series::Role::Guide ? QList<qreal>{3, 4} : style.dashes;
    for (qreal& length : dashes)
        length *= penZoom(theme) / width;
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

void paintArrowHead(QPainter& painter, QLineF line, double size, const QColor& colour)
{
    if (line.length() < 1)
        return;
    const QPointF back = (line.p1() - line.p2()) / line.length() * std::min(size, line.length());
    const QPointF side(-0.4 * back.y(), 0.4 * back.x());
    painter.setPen(QPen(colour, 1, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(colour);
    painter.drawConvexPolygon(QPolygonF{line.p2(), line.p2() + back + side, line.p2() + back - side});
}

void paintSwatch(QPainter& painter, const QRectF& room, Series::Role role,
                 const std::optional<CurveLook>& look, const Theme& theme, bool hasMarker)
{
    painter.setPen(penOf(role, look, theme));
    painter.drawLine(QPointF(room.left() + 3, room.center().y()),
                     QPointF(room.right() - 3, room.center().y()));
    if (const SeriesStyle style = theme.styleOf(look); look && hasMarker)
        paintMarker(painter, style.marker, room.center(), 3.6 * penZoom(theme), style.colour);
}

} // namespace dtlab
