#include "ui/charts/curves.h"

#include "ui/charts/pens.h"

#include <algorithm>
#include <numeric>

namespace dtlab {
namespace {

using Role = Series::Role;

bool happens(double time, double from, double to)
{
    return (time > from || from == always) && time <= to;
}

/// The loops of a region, as one shape for each time at which some appear.
std::vector<std::pair<double, QPainterPath>> fillsOf(const Series& series, const PlotArea& area)
{
    std::vector<std::pair<double, QPainterPath>> fills;
    bool starting = true;
    for (const Point& point : series.points) {
        const bool wasStarting = std::exchange(starting, point.isGap());
        if (point.isGap())
            continue;
        if (wasStarting && (fills.empty() || fills.back().first != point.time))
            fills.emplace_back(point.time, QPainterPath());
        // Pressing a finely drawn loop flat against the frame leaves what it encloses inside unchanged.
        const QPointF exact = area.pixelOf(point);
        const QPointF at(qBound(area.plot.left(), exact.x(), area.plot.right()),
                         qBound(area.plot.top(), exact.y(), area.plot.bottom()));
        if (wasStarting)
            fills.back().second.moveTo(at);
        else
            fills.back().second.lineTo(at);
    }
    return fills;
}

std::vector<Spot> spotsInside(const Series& series, const PlotArea& area)
{
    std::vector<Spot> spots;
    spots.reserve(series.points.size());
    for (const Point& point : series.points)
        if (const QPointF at = area.pixelOf(point); area.shows(at))
            spots.push_back({at, point.time});
    return spots;
}

/// Where steps are too many to mark, a few markers still say which method a line is.
std::vector<Spot> sparse(const std::vector<Spot>& spots, double spacing, double offset)
{
    constexpr std::size_t most = 14;
    std::vector<Spot> kept;
    double left = offset * spacing;
    for (std::size_t i = 1; i < spots.size() && kept.size() < most; ++i) {
        left -= distanceOf(spots[i - 1].at, spots[i].at);
        if (left <= 0) {
            kept.push_back(spots[i]);
            left = spacing;
        }
    }
    return kept;
}

/// A line with square ends is one quadrilateral, which Qt fills directly. Round ends need curves.
QPen forShortLines(QPen pen)
{
    pen.setCapStyle(Qt::SquareCap);
    return pen;
}

} // namespace

Curves::Curves(const Chart& chart, const PlotArea& area, Theme theme) : theme_(std::move(theme))
{
    for (const Series& series : chart.series) {
        Drawn& drawn = drawn_.emplace_back(Drawn{series.role, series.look});
        if (series.role == Role::Dots || series.role == Role::Crosses) {
            drawn.markers = spotsInside(series, area);
            continue;
        }
        drawn.strokes = strokesOf(series.points, area, chart.againstTime());
        if (series.role == Role::Region)
            drawn.fills = fillsOf(series, area);
        // Dashes in a dense tangle only look like noise. In colour print, a few turns of an orbit make one,
        // and a finer line keeps the turns apart.
        const double halfFrames = lengthOf(drawn.strokes) / (area.plot.width() + area.plot.height());
        drawn.fine = theme_.serif && !theme_.grey && !chart.againstTime() && drawn.role == Role::Curve &&
                     halfFrames > 6;
        const bool isTangle = drawn.fine || halfFrames > 14;
        const QPen dashing = penOf(drawn.role, drawn.look, theme_);
        drawn.solid = isTangle || dashing.style() == Qt::SolidLine;
        drawn.dashes =
            dashed(drawn.strokes, drawn.solid ? QList<qreal>() : dashing.dashPattern(), dashing.widthF());
    }
    if (chart.hasMarkers)
        placeMarkers(chart, area);
    order_.resize(drawn_.size());
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, {}, [&](int i) {
        return drawn_[i].role == Role::Curve && !drawn_[i].solid ? Role::Region : drawn_[i].role;
    });
    const auto regions = static_cast<double>(std::ranges::count(drawn_, Role::Region, &Drawn::role));
    fillOpacity_ = 0.2 / std::pow(std::max(1.0, regions), 0.75);
}

/// Where curves coincide they take turns, so that none hides another's markers.
void Curves::placeMarkers(const Chart& chart, const PlotArea& area)
{
    std::vector<std::vector<Spot>> wanted(drawn_.size());
    std::size_t longest = 0;
    for (std::size_t i = 0; i < drawn_.size(); ++i) {
        const Series& series = chart.series[i];
        if (series.role != Role::Curve || series.label.empty() || series.isDrawn)
            continue;
        const bool few = series.everyStep && static_cast<double>(series.points.size()) <
                                                 std::max(area.plot.width() / (4 * theme_.zoom), 130.0);
        const std::vector<Spot> spots = spotsInside(series, area);
        wanted[i] = few ? spots
                        : sparse(spots, std::max(110.0, lengthOf(drawn_[i].strokes) / 14),
                                 static_cast<double>(i + 1) / static_cast<double>(drawn_.size() + 1));
        longest = std::max(longest, wanted[i].size());
    }

    const double room = 8.5 * theme_.zoom;
    std::vector<QPointF> taken;
    for (std::size_t step = 0; step < longest; ++step) {
        std::vector<std::size_t> turns(drawn_.size());
        std::iota(turns.begin(), turns.end(), 0);
        std::ranges::stable_sort(turns, {}, [&](std::size_t i) { return drawn_[i].markers.size(); });
        for (const std::size_t i : turns) {
            if (step >= wanted[i].size())
                continue;
            const QPointF at = wanted[i][step].at;
            if (std::ranges::none_of(taken, [&](QPointF other) {
                    return QPointF::dotProduct(other - at, other - at) < room * room;
                })) {
                taken.push_back(at);
                drawn_[i].markers.push_back(wanted[i][step]);
            }
        }
    }
}

QPen Curves::pen(const Drawn& drawn, bool withDashes) const
{
    QPen result = penOf(drawn.role, drawn.look, theme_);
    if (!withDashes || drawn.solid)
        result.setStyle(Qt::SolidLine);
    if (drawn.fine)
        result.setWidthF(0.45 * result.widthF());
    return result;
}

void Curves::paintStill(QPainter& painter) const
{
    for (const Drawn& drawn : drawn_) {
        if (drawn.role != Role::Exact)
            continue;
        painter.setPen(forShortLines(pen(drawn, false)));
        for (const Stroke& stroke : drawn.strokes)
            for (std::size_t i = 1; i < stroke.size(); ++i)
                painter.drawLine(stroke[i - 1].at, stroke[i].at);
    }
    paintBetween(painter, always, dawn);
}

void Curves::paintBetween(QPainter& painter, double from, double to) const
{
    paintFills(painter, from, to);
    for (const int index : order_) {
        const Drawn& drawn = drawn_[index];
        // With no method to watch, watch the truth.
        const bool traced = drawn.role == Role::Exact && drawn_.size() == 1;
        if (drawn.role == Role::Exact && !traced)
            continue;
        // Short lines one by one are many times faster than a long one, whose outline Qt must first untangle.
        painter.setPen(
            forShortLines(traced ? QPen(theme_.accent, lineWidth(Role::Curve, theme_)) : pen(drawn, false)));
        for (const Stroke& dash : drawn.dashes) {
            for (std::size_t i = 1; i < dash.size() && dash[i - 1].time <= to && dash.back().time >= from;
                 ++i) {
                const Spot& a = dash[i - 1];
                const Spot& b = dash[i];
                const auto at = [&](double time) {
                    return between(a, b, std::clamp((time - a.time) / (b.time - a.time), 0.0, 1.0)).at;
                };
                if (a.time == b.time && happens(a.time, from, to))
                    painter.drawLine(a.at, b.at);
                else if (a.time < to && b.time > from && a.time != b.time)
                    painter.drawLine(at(from), at(to));
            }
        }
    }
    for (const int index : order_)
        paintMarks(painter, drawn_[index], from, to);
}

void Curves::paintWhole(QPainter& painter, double time) const
{
    const auto paintLines = [&](const Drawn& drawn, double until) {
        painter.setPen(pen(drawn, true));
        for (Stroke stroke : drawn.strokes) {
            const auto later =
                std::ranges::find_if(stroke, [&](const Spot& spot) { return spot.time > until; });
            if (later != stroke.begin() && later != stroke.end() && std::isfinite((later - 1)->time))
                *later = {between(*(later - 1), *later,
                                  (until - (later - 1)->time) / (later->time - (later - 1)->time))
                              .at,
                          until};
            std::erase_if(stroke, [&](const Spot& spot) { return spot.time > until; });
            if (stroke.size() > 1)
                painter.drawPolyline(polygonOf(stroke));
        }
    };
    paintFills(painter, always, time);
    for (const Drawn& drawn : drawn_)
        if (drawn.role == Role::Exact)
            paintLines(drawn, endOfTime);
    for (const int index : order_)
        if (drawn_[index].role != Role::Exact)
            paintLines(drawn_[index], time);
    for (const int index : order_)
        paintMarks(painter, drawn_[index], always, time);
}

void Curves::paintFills(QPainter& painter, double from, double to) const
{
    for (const Drawn& drawn : drawn_)
        for (const auto& [time, shape] : drawn.fills)
            if (happens(time, from, to))
                painter.fillPath(shape, faded(theme_.styleOf(drawn.look).colour, fillOpacity_));
}

void Curves::paintMarks(QPainter& painter, const Drawn& drawn, double from, double to) const
{
    const SeriesStyle style = theme_.styleOf(drawn.look);
    const double radius = penZoom(theme_) * (drawn.role == Role::Curve ? 3.1 : 5);
    for (const Spot& spot : drawn.markers)
        if (happens(spot.time, from, to))
            paintMarker(painter, drawn.role == Role::Crosses ? Marker::Cross : style.marker, spot.at, radius,
                        style.colour);
    for (const Stroke& arrow : drawn.strokes)
        if (drawn.role == Role::Arrows && happens(arrow.back().time, from, to))
            paintArrowHead(painter, {arrow.front().at, arrow.back().at}, 10 * theme_.zoom, style.colour);
}

std::vector<Stroke> Curves::allStrokes() const
{
    std::vector<Stroke> all;
    for (const Drawn& drawn : drawn_) {
        all.insert(all.end(), drawn.strokes.begin(), drawn.strokes.end());
        if (drawn.role == Role::Curve)
            continue;
        for (const Spot& marker : drawn.markers)
            all.push_back({{marker.at - QPointF(4, 4)}, {marker.at + QPointF(4, 4)}});
    }
    return all;
}

} // namespace dtlab
