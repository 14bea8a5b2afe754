#include "ui/equations/figurine.h"

#include "ui/style/icons.h"

#include <algorithm>

namespace dtlab {

using Kind = Animation::Kind;

Figurine::Figurine(QPainter& painter, const Theme& theme, Kind kind, const QRectF& cell, const QRectF& world)
    : painter_(painter),
      theme_(theme),
      kind_(kind),
      cell_(cell),
      centre_(world.center()),
      size_(liesFlat(kind) ? std::min(0.36 * cell.height(), 17 * theme.zoom)
                           : (kind == Kind::Height ? 7.5 : 5.5) * theme.zoom)
{
    room_ = cell.adjusted(size_ + (kind == Kind::Spring ? 26 : 2), size_ + 2, -size_ - 2, -size_ - 2);
    // In a cell too small for a mass it would be inside out, and qBound() asserts on that.
    room_.setSize(room_.size().expandedTo({0, 0}));
    const double across = room_.width() / world.width();
    const double up = room_.height() / world.height();
    const double both = liesFlat(kind)                                ? across
                        : kind == Kind::Height || kind == Kind::Stack ? up
                                                                      : std::min(across, up);
    scale_ = kind == Kind::Wave ? QPointF(across, up) : QPointF(both, both);
}

bool Figurine::liesFlat(Kind kind)
{
    return kind == Kind::Spring || kind == Kind::Level || kind == Kind::Follow;
}

QPointF Figurine::pixelOf(QPointF point) const
{
    return room_.center() + QPointF(scale_.x() * (point.x() - centre_.x()),
                                    liesFlat(kind_) ? 0 : scale_.y() * (centre_.y() - point.y()));
}

QTransform Figurine::toWorld() const
{
    return QTransform::fromTranslate(centre_.x(), centre_.y())
        .scale(1 / scale_.x(), -1 / scale_.y())
        .translate(-room_.center().x(), -room_.center().y());
}

QPointF Figurine::heldPixelOf(QPointF point) const
{
    const QPointF at = pixelOf(point);
    return {qBound(room_.left(), at.x(), room_.right()),
            liesFlat(kind_) ? cell_.center().y() : qBound(room_.top(), at.y(), room_.bottom())};
}

void Figurine::paintScenery(const std::vector<Series>& truePaths)
{
    const QPointF origin = heldPixelOf({0, 0});
    painter_.setPen(QPen(theme_.line, 1));
    if (liesFlat(kind_)) {
        painter_.drawLine(QLineF(origin.x(), cell_.top(), origin.x(), cell_.bottom()));
        if (kind_ == Kind::Spring)
            painter_.fillRect(QRectF(cell_.topLeft(), QSizeF(4, cell_.height())), theme_.faint);
        else
            painter_.drawLine(QLineF(cell_.left(), origin.y(), cell_.right(), origin.y()));
    } else if (kind_ == Kind::Height && std::abs(pixelOf({0, 0}).y() - origin.y()) < 1) {
        painter_.setPen(QPen(theme_.faint, 1.5));
        painter_.drawLine(QLineF(origin.x() - 5 * size_, origin.y(), origin.x() + 5 * size_, origin.y())
                              .translated(0, size_));
    } else if (kind_ == Kind::Orbit || kind_ == Kind::Trails) {
        painter_.setPen(QPen(theme_.line, 1.2));
        if (!truePaths.empty()) {
            // Thinned to about 700 lines. A path that would need much thinning is left out.
            const Series& path = truePaths.front();
            const std::size_t stride = path.points.size() / 700 + 1;
            for (std::size_t i = stride; i < path.points.size() && stride < 4; i += stride)
                if (const Point &a = path.points[i - stride], &b = path.points[i]; !a.isGap() && !b.isGap())
                    painter_.drawLine(heldPixelOf({a.x, a.y}), heldPixelOf({b.x, b.y}));
        }
    }
    if (kind_ == Kind::Orbit || kind_ == Kind::Rods) {
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(kind_ == Kind::Orbit ? QColor(0xF0B63C) : theme_.quiet);
        painter_.drawEllipse(origin, kind_ == Kind::Orbit ? size_ : 2.5, kind_ == Kind::Orbit ? size_ : 2.5);
    }
}

void Figurine::paintGhost(const QPolygonF& pose)
{
    if (kind_ == Kind::Wave)
        paintWave(pose, theme_.exact, true);
    else
        for (qsizetype i = 0; i < pose.size(); ++i)
            paintMass(pose[i], i, theme_.exact, true);
}

void Figurine::paintWave(const QPolygonF& pose, const QColor& colour, bool ghost)
{
    QPolygonF line;
    for (const QPointF point : pose)
        line.append(heldPixelOf(point));
    painter_.setPen(
        QPen(colour, (ghost ? 5 : 1.6) * theme_.zoom, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter_.drawPolyline(line);
    // Beads, where there is room for them.
    const double radius = std::min(3 * theme_.zoom, 0.35 * room_.width() / static_cast<double>(line.size()));
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(colour);
    for (qsizetype i = 0; i < line.size() && !ghost && radius > 1.5; ++i)
        painter_.drawEllipse(line[i], radius, radius);
}

void Figurine::paintBody(const QPolygonF& pose, const std::deque<QPolygonF>& tail, const QColor& colour)
{
    if (kind_ == Kind::Wave) {
        paintWave(pose, colour, false);
        return;
    }
    const bool leavesTail = kind_ == Kind::Orbit || kind_ == Kind::Trails || kind_ == Kind::Rods;
    for (qsizetype i = kind_ == Kind::Rods ? pose.size() - 1 : 0; leavesTail && i < pose.size(); ++i) {
        for (std::size_t k = 0; k < tail.size(); ++k) {
            const QPointF from = pixelOf(tail[k][i]);
            const QPointF to = pixelOf(k + 1 < tail.size() ? tail[k + 1][i] : pose[i]);
            painter_.setPen(QPen(mixed(theme_.panel, colour,
                                       0.1 + 0.6 * static_cast<double>(k) / static_cast<double>(tail.size())),
                                 1.6));
            if (std::isfinite(from.manhattanLength() + to.manhattanLength()) && cell_.contains(from) &&
                cell_.contains(to))
                painter_.drawLine(from, to);
        }
    }

    painter_.setPen(QPen(mixed(colour, theme_.panel, 0.3), 1.4 * theme_.zoom, Qt::SolidLine, Qt::RoundCap,
                         Qt::RoundJoin));
    QPointF last = heldPixelOf({0, 0});
    for (qsizetype i = 0; i < pose.size(); ++i) {
        const QPointF at = heldPixelOf(pose[i]);
        if (kind_ == Kind::Spring)
            paintCoil({cell_.left() + 4, at.y()}, at - QPointF(size_, 0), 0.55 * size_, 14);
        else if (kind_ == Kind::Stack && i > 0)
            paintCoil(last, at, size_, 4);
        else if (kind_ == Kind::Rods || (kind_ == Kind::Level && i == 0))
            painter_.drawLine(last, at);
        last = at;
    }
    for (qsizetype i = 0; i < pose.size(); ++i)
        paintMass(pose[i], i, colour, false);
}

void Figurine::paintCoil(QPointF from, QPointF to, double radius, int turns)
{
    const double length = QLineF(from, to).length();
    if (length < 1)
        return;
    const QPointF side = QPointF(from.y() - to.y(), to.x() - from.x()) / length * radius;
    QPointF last = from;
    for (int i = 0; i <= 2 * turns + 2; ++i) {
        const double along =
            i == 2 * turns + 2 ? 1 : 0.04 + 0.92 * std::clamp(i - 0.5, 0.0, 2.0 * turns) / (2 * turns);
        const QPointF next =
            from + along * (to - from) + (i == 0 || i > 2 * turns ? 0 : i % 2 * 2 - 1) * side;
        painter_.drawLine(std::exchange(last, next), next);
    }
}

void Figurine::paintMass(QPointF point, qsizetype index, const QColor& colour, bool ghost)
{
    const QPointF at = heldPixelOf(point);
    const double size = size_ + (ghost ? 2.5 : 0);
    const QRectF box(at - QPointF(size, size), QSizeF(2 * size, 2 * size));
    const QPointF beyond = pixelOf(point) - at;
    const bool inside = std::abs(beyond.x()) < 1 && (liesFlat(kind_) || std::abs(beyond.y()) < 1);
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(inside ? colour : mixed(colour, theme_.panel, 0.7));

    if (kind_ == Kind::Follow && index > 0) { // The target.
        painter_.setBrush(theme_.ink);
        painter_.drawEllipse(at, 0.35 * size_, 0.35 * size_);
    } else if (kind_ == Kind::Stack && index != 1) { // The road, and the car.
        painter_.drawRoundedRect(index == 0
                                     ? QRectF(box.adjusted(-5 * size_, size - 1.5, 5 * size_, 1.5 - size))
                                     : box.adjusted(-3 * size_, 0, 3 * size_, 0),
                                 3, 3);
    } else if (kind_ == Kind::Spring || kind_ == Kind::Follow) {
        painter_.drawRoundedRect(box, 0.3 * size, 0.3 * size);
    } else {
        painter_.drawEllipse(
            kind_ == Kind::Level ? box.adjusted(0.25 * size, 0.25 * size, -0.25 * size, -0.25 * size) : box);
    }
    if (!inside && !ghost && liesFlat(kind_))
        paintIcon(painter_, beyond.x() < 0 ? Icon::Left : Icon::Right, box, colour);
}

} // namespace dtlab
