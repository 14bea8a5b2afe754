#include "ui/charts/legend.h"

#include "ui/text/language.h"

#include <algorithm>

namespace dtlab {
namespace {

constexpr double swatchWidth = 30;
constexpr double entryGap = 18;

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
                                (swatchWidth + 5) * theme_.zoom + lettering.width() + 1});
        }
    }
}

std::vector<QRectF> Legend::boxes(double width) const
{
    const double height = 20 * theme_.zoom;
    std::vector<QRectF> result;
    QPointF next;
    for (const Entry& entry : entries_) {
        if (next.x() > 0 && next.x() + entry.width > width + 0.5)
            next = {0, next.y() + height};
        result.emplace_back(next, QSizeF(std::min(entry.width, width), height));
        next.rx() += entry.width + entryGap * theme_.zoom;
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
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        const QRectF box = places[i].translated(room.topLeft());
        const QRectF words = box.adjusted((swatchWidth + 5) * theme_.zoom, 0, 2, 0);
        paintSwatch(painter, {box.topLeft(), QSizeF(swatchWidth * theme_.zoom, box.height())},
                    entries_[i].role, entries_[i].look, theme_);
        entries_[i].lettering.paint(painter, words, Qt::AlignLeft, theme_.ink);
    }
}

} // namespace dtlab
