#include "ui/charts/legend.h"

#include "ui/text/language.h"

#include <algorithm>
#include <numeric>

namespace dtlab {
namespace {

constexpr double entryGap = 18;

/// In grey the dashes are what tells curves apart, so more of them show.
double swatchWidth(const Theme& theme)
{
    return theme.grey ? 40 : 30;
}

QFont legendFont(const Theme& theme)
{
    return theme.font(13);
}

} // namespace

bool needSharedLegend(std::span<const Chart> charts)
{
    constexpr std::size_t mostAlone = 3;    // Curves that one chart's own legend has room for.
    constexpr std::size_t mostRepeated = 2; // If every chart has more, their legends crowd the row.
    std::vector<const Series*> named;
    std::size_t fewest = std::numeric_limits<std::size_t>::max();
    std::size_t most = 0;
    int count = 0;
    for (const Chart& chart : charts) {
        if (chart.kind == ChartKind::Scene)
            continue;
        ++count;
        fewest = std::min(fewest, chart.series.size());
        most = std::max(most, chart.series.size());
        for (const Series& series : chart.series) {
            const auto clashes = [&](const Series* other) {
                return other->look == series.look && other->label != series.label;
            };
            if (std::ranges::any_of(named, clashes))
                return false;
            named.push_back(&series);
        }
    }
    return count > 1 && (most > mostAlone || fewest > mostRepeated);
}

Legend::Legend(std::span<const Chart> charts, Theme theme, Typesetter* typesetter) : theme_(std::move(theme))
{
    for (const Chart& chart : charts) {
        for (const Series& series : chart.series) {
            const QString text = worded(series.label);
            const auto same = [&](const Entry& entry) {
                return series.look ? entry.look == series.look : entry.text == text;
            };
            if (text.isEmpty() || std::ranges::any_of(entries_, same))
                continue;
            const Lettering lettering(text, legendFont(theme_), typesetter);
            entries_.push_back({series.role, series.look, text, lettering,
                                (swatchWidth(theme_) + 5) * theme_.zoom + lettering.width() + 1,
                                chart.hasMarkers});
        }
    }
}

std::vector<QRectF> Legend::boxes(double width) const
{
    const double height = (theme_.serif ? 17 : 20) * theme_.zoom;
    std::vector<QRectF> result;
    QPointF next;
    for (const Entry& entry : entries_) {
        if (next.x() > 0 && next.x() + entry.width > width + 0.5)
            next = {0, next.y() + height};
        result.emplace_back(next, QSizeF(std::min(entry.width, width), height));
        next.rx() += entry.width + entryGap * theme_.zoom;
    }
    if (result.empty() || result.back().top() == 0 || !theme_.serif)
        return result;
    // In print, several lines stand in columns: as many as fit.
    for (std::size_t columns = entries_.size(); columns > 1; --columns) {
        std::vector<double> lefts(columns + 1);
        for (std::size_t i = 0; i < entries_.size(); ++i)
            lefts[i % columns + 1] =
                std::max(lefts[i % columns + 1], entries_[i].width + entryGap * theme_.zoom);
        std::partial_sum(lefts.begin(), lefts.end(), lefts.begin());
        const double spare = width - lefts.back() + entryGap * theme_.zoom;
        if (spare < 0)
            continue;
        for (std::size_t i = 0; i < entries_.size(); ++i) {
            const std::size_t row = i / columns;
            result[i].moveTo(spare / 2 + lefts[i % columns], height * static_cast<double>(row));
        }
        break;
    }
    return result;
}

double Legend::widthOnOneLine() const
{
    return empty() ? 0 : boxes(1e9).back().right();
}

double Legend::heightFor(double width) const
{
    return empty() ? 0 : boxes(width).back().bottom();
}

void Legend::paint(QPainter& painter, const QRectF& room) const
{
    const std::vector<QRectF> places = boxes(room.width());
    for (std::size_t i = 0; i < entries_.size(); ++i)
        paintEntry(painter, entries_[i], places[i].translated(room.topLeft()));
}

void Legend::paintEntry(QPainter& painter, const Entry& entry, const QRectF& box) const
{
    paintSwatch(painter, {box.topLeft(), QSizeF(swatchWidth(theme_) * theme_.zoom, box.height())}, entry.role,
                entry.look, theme_, entry.hasMarker);
    entry.lettering.paint(painter, box.adjusted((swatchWidth(theme_) + 5) * theme_.zoom, 0, 2, 0),
                          Qt::AlignLeft, theme_.ink);
}

QRectF Legend::cornerOf(const QRectF& plot, LegendPlace corner) const
{
    using enum LegendPlace;
    const bool isLeft = corner == TopLeft || corner == BottomLeft;
    const bool isTop = corner == TopLeft || corner == TopRight;
    if (empty() || (!isLeft && !isTop && corner != BottomRight))
        return {};
    const QRectF room = plot - QMarginsF(7, 7, 7, 7) * theme_.zoom;
    const double width = std::min(std::ranges::max(entries_, {}, &Entry::width).width, room.width());
    const double height = heightFor(0);
    return {isLeft ? room.left() : room.right() - width, isTop ? room.top() : room.bottom() - height, width,
            height};
}

void Legend::paintInCorner(QPainter& painter, const QRectF& plot, LegendPlace corner) const
{
    const QRectF box = cornerOf(plot, corner);
    if (box.isEmpty())
        return;
    painter.fillRect(box, faded(theme_.page, 0.85 * theme_.page.alphaF()));
    for (std::size_t i = 0; const QRectF& row : boxes(0))
        paintEntry(painter, entries_[i++],
                   {box.topLeft() + row.topLeft(), QSizeF(box.width(), row.height())});
}

} // namespace dtlab
