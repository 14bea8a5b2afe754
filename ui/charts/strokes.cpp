#include "ui/charts/strokes.h"

#include <algorithm>

namespace dtlab {
namespace {

/// Liang-Barsky: the shares of a segment at which it enters and leaves the box. They cross if it misses.
std::pair<double, double> insideShares(QPointF from, QPointF to, const QRectF& box)
{
    const auto holds = [&](QPointF at) {
        return at.x() >= box.left() && at.x() <= box.right() && at.y() >= box.top() && at.y() <= box.bottom();
    };
    if (holds(from) && holds(to)) // As most do, which saves four divisions.
        return {0, 1};
    double enter = 0;
    double leave = 1;
    const auto limit = [&](double start, double move, double low, double high) {
        if (move == 0) {
            leave = start < low || start > high ? -1 : leave;
            return;
        }
        enter = std::max(enter, ((move > 0 ? low : high) - start) / move);
        leave = std::min(leave, ((move > 0 ? high : low) - start) / move);
    };
    limit(from.x(), to.x() - from.x(), box.left(), box.right());
    limit(from.y(), to.y() - from.y(), box.top(), box.bottom());
    return {enter, leave};
}

std::vector<Stroke> clipped(const std::vector<Point>& points, const PlotArea& area)
{
    const QRectF box = area.plot.adjusted(-0.01, -0.01, 0.01, 0.01);
    std::vector<Stroke> strokes;
    std::optional<Spot> last;
    bool drawing = false;
    for (const Point& point : points) {
        const Spot spot{area.pixelOf(point), point.time};
        // Further out, a segment's share inside the plot is lost in round-off.
        const bool usable = std::abs(spot.at.x()) < 1e13 && std::abs(spot.at.y()) < 1e13;
        const auto [enter, leave] =
            usable && last ? insideShares(last->at, spot.at, box) : std::pair(1.0, 0.0);
        if (last && enter <= leave) {
            if (!drawing)
                strokes.push_back({between(*last, spot, enter)});
            strokes.back().push_back(between(*last, spot, leave));
        }
        drawing = enter <= leave && leave == 1;
        last = usable ? std::optional(spot) : std::nullopt;
    }
    return strokes;
}

/// Keeps the highest and the lowest spot in each column of pixels.
Stroke byColumns(const Stroke& stroke)
{
    Stroke kept{stroke.front()};
    for (auto first = stroke.begin(); first != stroke.end();) {
        const auto end = std::find_if(first, stroke.end(), [&](const Spot& spot) {
            return std::floor(spot.at.x()) != std::floor(first->at.x());
        });
        const auto [top, bottom] =
            std::minmax_element(first, end, [](const Spot& a, const Spot& b) { return a.at.y() < b.at.y(); });
        kept.insert(kept.end(), {*std::min(top, bottom), *std::max(top, bottom)});
        first = end;
    }
    kept.push_back(stroke.back());
    return kept;
}

Stroke simplified(const Stroke& stroke, double tolerance)
{
    // Segments stay short, because time is spread evenly along each.
    constexpr double longest = 14;
    Stroke kept{stroke.front()};
    double walked = 0;
    for (std::size_t i = 1; i + 1 < stroke.size(); ++i) {
        walked += distanceOf(stroke[i - 1].at, stroke[i].at);
        const double path = walked + distanceOf(stroke[i].at, stroke[i + 1].at);
        const double chord = distanceOf(kept.back().at, stroke[i + 1].at);
        // A path strays from its chord by at most half of sqrt(path^2 - chord^2).
        if (chord > longest || path * path - chord * chord > 4 * tolerance * tolerance) {
            kept.push_back(stroke[i]);
            walked = 0;
        }
    }
    kept.push_back(stroke.back());
    return kept;
}

/// An orbit that goes round a thousand times need only be drawn where it covers something new.
std::vector<Stroke> withoutRepeats(const std::vector<Stroke>& strokes, const PlotArea& area)
{
    constexpr double cell = 1.5;
    const int columns = static_cast<int>(area.plot.width() / cell) + 2;
    std::vector<bool> inked(static_cast<std::size_t>(columns) *
                            (static_cast<int>(area.plot.height() / cell) + 2));
    const auto cellAt = [&](QPointF at) {
        const QPointF inside = (at - area.plot.topLeft()) / cell;
        return qRound(inside.y()) * columns + qRound(inside.x());
    };

    std::vector<Stroke> kept;
    for (const Stroke& stroke : strokes) {
        bool drawing = false;
        for (std::size_t i = 1; i < stroke.size(); ++i) {
            const int samples = static_cast<int>(distanceOf(stroke[i - 1].at, stroke[i].at) / cell) + 1;
            bool fresh = drawing && samples < 3;
            for (int k = 1; k <= samples; ++k) {
                const int index =
                    cellAt(between(stroke[i - 1], stroke[i], static_cast<double>(k) / samples).at);
                fresh = fresh || !inked[index];
                inked[index] = true;
            }
            if (fresh && !drawing)
                kept.push_back({stroke[i - 1]});
            if (fresh)
                kept.back().push_back(stroke[i]);
            drawing = fresh;
        }
    }
    return kept;
}

} // namespace

double distanceOf(QPointF a, QPointF b)
{
    return std::sqrt(QPointF::dotProduct(a - b, a - b));
}

Spot between(const Spot& from, const Spot& to, double share)
{
    if (share == 1)
        return to;
    return {from.at + share * (to.at - from.at),
            from.time == to.time ? to.time : from.time + share * (to.time - from.time)};
}

std::vector<Stroke> strokesOf(const std::vector<Point>& points, const PlotArea& area, bool againstTime)
{
    std::vector<Stroke> strokes = clipped(points, area);
    for (Stroke& stroke : strokes)
        stroke = simplified(againstTime && static_cast<double>(points.size()) > 2 * area.plot.width()
                                ? byColumns(stroke)
                                : stroke,
                            0.25 / area.detail);
    const bool goesRoundAndRound =
        !againstTime && lengthOf(strokes) > 12 * (area.plot.width() + area.plot.height());
    return goesRoundAndRound ? withoutRepeats(strokes, area) : strokes;
}

std::vector<Stroke> dashed(const std::vector<Stroke>& strokes, const QList<qreal>& pattern, double penWidth)
{
    if (pattern.isEmpty())
        return strokes;
    std::vector<Stroke> dashes;
    for (const Stroke& stroke : strokes) {
        int phase = 0;
        double left = pattern[0] * penWidth;
        dashes.push_back({stroke.front()});
        for (std::size_t i = 1; i < stroke.size(); ++i) {
            const double length = distanceOf(stroke[i - 1].at, stroke[i].at);
            while (left < length) {
                if (phase % 2 == 1)
                    dashes.emplace_back();
                dashes.back().push_back(between(stroke[i - 1], stroke[i], left / length));
                left += pattern[++phase % pattern.size()] * penWidth;
            }
            left -= length;
            if (phase % 2 == 0)
                dashes.back().push_back(stroke[i]);
        }
    }
    return dashes;
}

double lengthOf(const std::vector<Stroke>& strokes)
{
    double length = 0;
    for (const Stroke& stroke : strokes)
        for (std::size_t i = 1; i < stroke.size(); ++i)
            length += distanceOf(stroke[i - 1].at, stroke[i].at);
    return length;
}

QPolygonF polygonOf(const Stroke& stroke)
{
    QPolygonF polygon(std::ssize(stroke));
    std::ranges::transform(stroke, polygon.begin(), &Spot::at);
    return polygon;
}

Point pointAtTime(const std::vector<Point>& points, double time)
{
    const auto next = std::ranges::lower_bound(points, time, {}, &Point::time);
    if (next == points.end() || (next == points.begin() && next->time != time))
        return gap;
    if (next->time == time)
        return *next;
    const Point& before = *(next - 1);
    const double share = (time - before.time) / (next->time - before.time);
    return {before.x + share * (next->x - before.x), before.y + share * (next->y - before.y), time};
}

} // namespace dtlab
