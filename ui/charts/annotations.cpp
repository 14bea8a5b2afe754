#include "ui/charts/annotations.h"

#include "ui/charts/pens.h"
#include "ui/text/language.h"
#include "ui/text/lettering.h"

namespace dtlab {
namespace {

using AnnotationKind = ChartAnnotation::Kind;

QFont annotationFont(const Theme& theme)
{
    return theme.font(13);
}

QRectF squareAround(QPointF centre, double radius)
{
    return {centre - QPointF(radius, radius), centre + QPointF(radius, radius)};
}

QPointF pixelOfPosition(const ChartAnnotation::Position& position, const PlotArea& area)
{
    return area.pixelOf({position[0], position[1]});
}

QLineF lineOf(const ChartAnnotation& annotation, const PlotArea& area)
{
    const QPointF at = pixelOfPosition(annotation.at, area);
    switch (annotation.kind) {
    case AnnotationKind::Arrow: return {annotation.from ? pixelOfPosition(*annotation.from, area) : at, at};
    case AnnotationKind::VerticalLine: return {at.x(), area.plot.bottom(), at.x(), area.plot.top()};
    case AnnotationKind::HorizontalLine: return {area.plot.left(), at.y(), area.plot.right(), at.y()};
    case AnnotationKind::Label:
    case AnnotationKind::Mark: break;
    }
    return {at, at};
}

/// Where the middle of its words goes.
QPointF centreOfWords(AnnotationKind kind, const QLineF& line, QSizeF size, double zoom)
{
    const QPointF half(size.width() / 2, size.height() / 2);
    switch (kind) {
    case AnnotationKind::Mark: return line.p2() + QPointF(0, half.y() + 4 * zoom);
    case AnnotationKind::VerticalLine: return line.p2() + half + QPointF(1, 5) * zoom;
    case AnnotationKind::HorizontalLine: return line.p2() - half - QPointF(5, 1) * zoom;
    case AnnotationKind::Arrow:
        // Behind the tail, so that the arrow leaves the words by their nearest side.
        if (std::abs(line.dx()) > std::abs(line.dy()))
            return line.p1() - QPointF(std::copysign(half.x(), line.dx()), 0);
        return line.p1() - QPointF(0, std::copysign(half.y(), line.dy()));
    case AnnotationKind::Label: break;
    }
    return line.p2();
}

} // namespace

bool isNameOf(const ChartAnnotation& annotation, const Series& curve)
{
    return annotation.kind == AnnotationKind::Label && !curve.label.empty() &&
           worded(annotation.text) == worded(curve.label);
}

Annotations::Annotations(const Chart& chart, const PlotArea& area, const Theme& theme, Typesetter* typesetter)
    : theme_(theme), typesetter_(typesetter)
{
    for (std::size_t index = 0; index < chart.annotations.size(); ++index) {
        const ChartAnnotation& annotation = chart.annotations[index];
        QLineF line = lineOf(annotation, area);
        if (!area.shows(line.p2()) || !std::isfinite(line.length()))
            continue;
        line.setP1(nearestIn(area.plot, line.p1()));
        const QString text = worded(annotation.text).simplified();
        QRectF words;
        if (!text.isEmpty()) {
            const double width = Lettering(text, annotationFont(theme), typesetter).width() + 6 * theme.zoom;
            words.setSize({std::min(width, area.plot.width()), 18 * theme.zoom});
            words.moveCenter(centreOfWords(annotation.kind, line, words.size(), theme.zoom));
            if (annotation.from && annotation.kind != AnnotationKind::Arrow)
                words.moveCenter(pixelOfPosition(*annotation.from, area));
            words = movedInto(area.plot, words);
        }
        const auto named = std::ranges::find_if(
            chart.series, [&](const Series& curve) { return isNameOf(annotation, curve); });
        const bool isColoured = named != chart.series.end() && !theme.grey;
        placed_.push_back(
            {index, annotation.kind, line, text, words,
             isColoured ? mixed(theme.styleOf(named->look).colour, theme.ink, 0.15) : theme.ink});
    }
}

void Annotations::paint(QPainter& painter) const
{
    for (const Placed& one : placed_) {
        if (one.kind == AnnotationKind::Mark) {
            paintMarker(painter, Marker::Circle, one.line.p2(), 3.5 * theme_.zoom, theme_.ink);
        } else if (one.kind == AnnotationKind::Arrow) {
            painter.setPen(QPen(theme_.ink, theme_.zoom));
            painter.drawLine(one.line);
            paintArrowHead(painter, one.line, 7 * theme_.zoom, theme_.ink);
        } else if (one.kind != AnnotationKind::Label) {
            QPen pen = penOf(Series::Role::Guide, {}, theme_);
            pen.setColor(theme_.quiet);
            painter.setPen(pen);
            painter.drawLine(one.line);
        }
        if (!one.text.isEmpty())
            Lettering(one.text, annotationFont(theme_), typesetter_)
                .paint(painter, one.words, Qt::AlignHCenter, one.colour);
    }
}

std::vector<QRectF> Annotations::boxes() const
{
    std::vector<QRectF> all;
    std::ranges::transform(grips(), std::back_inserter(all), &Grip::box);
    return all;
}

std::vector<Annotations::Grip> Annotations::grips() const
{
    const double reach = 5 * theme_.zoom;
    std::vector<Grip> all;
    for (const Placed& one : placed_) {
        const bool isArrow = one.kind == AnnotationKind::Arrow;
        if (!one.text.isEmpty())
            all.push_back({one.index, one.kind != AnnotationKind::Label, one.words});
        all.push_back({one.index, false,
                       squareAround(one.line.p2(), reach) |
                           squareAround(isArrow ? one.line.p2() : one.line.p1(), reach)});
        if (isArrow)
            all.push_back({one.index, true, squareAround(one.line.p1(), reach)});
    }
    return all;
}

} // namespace dtlab
