#include "ui/charts/readout.h"

#include "ui/charts/pens.h"
#include "ui/text/numbers.h"

#include <algorithm>

namespace dtlab {
namespace {

bool isTimed(const Series& series)
{
    return (series.role == Series::Role::Curve || series.role == Series::Role::Exact) &&
           !series.points.empty() && series.points.back().time != always;
}

/// Between its steps a method has no value, so it reads the nearest.
Point readingOf(const Series& series, double time)
{
    const auto next = std::ranges::lower_bound(series.points, time, {}, &Point::time);
    if (series.role == Series::Role::Exact || next == series.points.end() || next == series.points.begin())
        return pointAtTime(series.points, time);
    return next->time - time < time - (next - 1)->time ? *next : *(next - 1);
}

} // namespace

std::optional<double> timeUnder(const ChartPicture& picture, QPointF pixel, double latest)
{
    const Chart& chart = picture.chart();
    if (!picture.area().plot.contains(pixel) || chart.kind == ChartKind::Step)
        return std::nullopt;
    const bool hasMethods =
        std::ranges::any_of(chart.series, [](const Series& series) { return series.look.has_value(); });
    std::optional<double> time;
    double nearest = 30;
    for (const Series& series : chart.series) {
        if (!isTimed(series) || (hasMethods && !series.look))
            continue;
        for (const Point& point : series.points) {
            const QPointF offset = picture.area().pixelOf(point) - pixel;
            const double distance = chart.againstTime() ? std::abs(offset.x()) : offset.manhattanLength();
            if (distance < nearest && point.time <= latest) {
                nearest = distance;
                time = point.time;
            }
        }
    }
    return time;
}

void paintReadout(QPainter& painter, const ChartPicture& picture, double time, const Theme& theme)
{
    const Chart& chart = picture.chart();
    const QRectF& plot = picture.area().plot;
    const QFont font = theme.font(12);
    const QFontMetricsF metrics(font);
    const double lineHeight = metrics.height() + 1;
    std::vector<std::pair<const Series*, QString>> lines;
    double width = 0;
    double across = plot.left();

    for (const Series& series : chart.series) {
        const Point point = isTimed(series) ? readingOf(series, time) : gap;
        if (point.isGap())
            continue;
        const QPointF at = picture.area().pixelOf(point);
        if (lines.empty() && chart.againstTime()) {
            lines.emplace_back(nullptr, "t = " + readable(point.x, 4));
            across = at.x();
        }
        lines.emplace_back(&series, chart.againstTime() ? readable(point.y, 5)
                                                        : readable(point.x) + ",  " + readable(point.y));
        if (picture.area().shows(at)) {
            painter.setPen(QPen(theme.styleOf(series.look).colour, 1.5));
            painter.setBrush(theme.page);
            painter.drawEllipse(at, 4.5, 4.5);
        }
    }
    lines.resize(std::min(lines.size(), static_cast<std::size_t>(std::max(0.0, plot.height() / lineHeight))));
    if (lines.empty() || across < plot.left() || across > plot.right() + 1)
        return;
    for (const auto& [series, text] : lines)
        width = std::max(width, metrics.horizontalAdvance(text));

    const double swatch = 26 * theme.zoom;
    QRectF box(across + 10, plot.top(), width + swatch + 16,
               lineHeight * static_cast<double>(lines.size()) + 6);
    if (box.right() > plot.right())
        box.moveRight(std::max(across - 10, box.width()));
    painter.setPen(theme.faint);
    if (chart.againstTime())
        painter.drawLine(QLineF(across, plot.top(), across, plot.bottom()));
    painter.setPen(theme.line);
    painter.setBrush(faded(theme.page, 0.94));
    painter.drawRoundedRect(box, 5, 5);
    painter.setFont(font);
    QRectF row(box.left() + 5, box.top() + 3, box.width() - 11, lineHeight);
    for (const auto& [series, text] : lines) {
        if (series)
            paintSwatch(painter, {row.topLeft(), QSizeF(swatch, lineHeight)}, series->role, series->look,
                        theme);
        painter.setPen(series ? theme.ink : theme.quiet);
        painter.drawText(row, Qt::AlignVCenter | Qt::AlignRight, text);
        row.translate(0, lineHeight);
    }
}

} // namespace dtlab
