#include "ui/charts/readout.h"

#include "ui/charts/pens.h"
#include "ui/text/language.h"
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

QString valuesOf(const Chart& chart, const Point& point)
{
    return chart.againstTime() ? readable(point.y, 5) : readable(point.x) + ",  " + readable(point.y);
}

/// Calls `visit(spot)` wherever a readout can stand: at the steps of the methods, or if there are none, along
/// the true solution.
template <class Visit>
void forEachStop(const ChartPicture& picture, double latest, const Visit& visit)
{
    const Chart& chart = picture.chart();
    const bool hasMethods =
        std::ranges::any_of(chart.series, [](const Series& series) { return series.look.has_value(); });
    for (const Series& series : chart.series) {
        if (chart.kind == ChartKind::Step || !isTimed(series) || (hasMethods && !series.look))
            continue;
        for (const Point& point : series.points)
            if (point.time <= latest)
                visit(Spot{picture.area().pixelOf(point), point.time});
    }
}

} // namespace

std::optional<double> timeUnder(const ChartPicture& picture, QPointF pixel, double latest)
{
    if (!picture.area().plot.contains(pixel))
        return std::nullopt;
    const bool againstTime = picture.chart().againstTime();
    std::optional<double> time;
    double nearest = 30;
    forEachStop(picture, latest, [&](const Spot& stop) {
        const QPointF offset = stop.at - pixel;
        const double distance = againstTime ? std::abs(offset.x()) : offset.manhattanLength();
        if (distance < nearest) {
            nearest = distance;
            time = stop.time;
        }
    });
    return time;
}

std::optional<double> timeBeside(const ChartPicture& picture, std::optional<double> from, int direction,
                                 double latest)
{
    constexpr int mostPresses = 200;
    const PlotArea& area = picture.area();
    const bool againstTime = picture.chart().againstTime();
    std::vector<double> times; // Negated when going back, so that the search is always upwards.
    forEachStop(picture, latest, [&](const Spot& stop) {
        if (std::isfinite(stop.time) && (!againstTime || area.shows({stop.at.x(), area.plot.top()})))
            times.push_back(direction * stop.time);
    });
    if (times.empty())
        return std::nullopt;
    std::ranges::sort(times);
    if (!from)
        return direction * times.front();
    const double stride = (times.back() - times.front()) / mostPresses;
    const auto next = std::ranges::upper_bound(times, direction * *from + stride);
    return direction * (next == times.end() ? times.back() : *next);
}

QString spokenReadout(const Chart& chart, double time)
{
    QStringList lines;
    for (const Series& series : chart.series) {
        const Point point = isTimed(series) ? readingOf(series, time) : gap;
        if (point.isGap())
            continue;
        if (lines.isEmpty() && chart.againstTime())
            lines.append("t = " + readable(point.x, 4));
        lines.append(say("%1: %2").arg(worded(series.label), valuesOf(chart, point)));
    }
    return lines.join('\n');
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
        lines.emplace_back(&series, valuesOf(chart, point));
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
