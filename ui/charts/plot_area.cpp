#include "ui/charts/plot_area.h"

#include "ui/text/language.h"

#include <QFontMetricsF>
#include <QRegularExpression>

#include <algorithm>

namespace dtlab {
namespace {

double widestLabel(const std::vector<Tick>& ticks, const Theme& theme)
{
    static const QRegularExpression tags("<[^>]*>");
    const QFontMetricsF metrics(tickFont(theme));
    double widest = 0;
    for (const Tick& tick : ticks)
        widest = std::max(widest, metrics.horizontalAdvance(QString(tick.html).remove(tags)));
    return widest;
}

double footerHeight(const Chart& chart, double width, const Theme& theme)
{
    if (!chart.tex.empty()) {
        const QString tex = QString::fromStdString(chart.tex);
        const bool tall = tex.contains("pmatrix");
        const auto lines = std::max<qsizetype>(1, tex.count("&="));
        return theme.zoom * (8 + static_cast<double>(lines) * (tall ? 38 : 21));
    }
    if (chart.caption.empty())
        return 0;
    return 4 + QFontMetricsF(captionFont(theme))
                   .boundingRect({0, 0, width, 0}, Qt::TextWordWrap, worded(chart.caption))
                   .height();
}

/// Ticks about `spacing` apart. Where that leaves too few to read a value by, they come as close as their
/// labels allow. `roomFor` says how much of the axis one of those takes.
std::vector<Tick> enoughTicks(const Axis& axis, double length, double spacing,
                              const std::function<double(const std::vector<Tick>&)>& roomFor)
{
    constexpr std::size_t enough = 4;
    const auto fits = [&](const std::vector<Tick>& ticks) {
        return ticks.size() < 2 || (ticks[1].share - ticks[0].share) * length >= roomFor(ticks);
    };
    std::vector<Tick> ticks = ticksFor(axis, length / spacing);
    if (!fits(ticks))
        ticks = ticksFor(axis, length / roomFor(ticks));
    for (const double closer : {1.3, 1.7, 2.2, 3.0})
        if (std::vector<Tick> more = ticksFor(axis, closer * length / spacing);
            ticks.size() < enough && fits(more))
            ticks = std::move(more);
    return ticks;
}

/// Widens whichever range is too narrow for a unit to be as long across as it is up.
void equalise(PlotArea& area, const Chart& chart)
{
    const double perPixel =
        std::max(chart.x.range.span() / area.plot.width(), chart.y.range.span() / area.plot.height());
    const auto widened = [&](Range range, double pixels) {
        const double extra = (perPixel * pixels - range.span()) / 2;
        return Range{range.min - extra, range.max + extra};
    };
    area.x.range = widened(chart.x.range, area.plot.width());
    area.y.range = widened(chart.y.range, area.plot.height());
}

} // namespace

QPointF nearestIn(const QRectF& box, QPointF point)
{
    return {qBound(box.left(), point.x(), box.right()), qBound(box.top(), point.y(), box.bottom())};
}

QRectF movedInto(const QRectF& room, QRectF box)
{
    box.moveTo(std::max(room.left(), std::min(box.left(), room.right() - box.width())),
               std::max(room.top(), std::min(box.top(), room.bottom() - box.height())));
    return box;
}

QFont tickFont(const Theme& theme)
{
    return theme.font(theme.serif ? 13 : 12);
}

QFont captionFont(const Theme& theme)
{
    return theme.font(12);
}

PlotArea layOut(const Chart& chart, QSizeF size, const Theme& theme, double heading)
{
    const double zoom = theme.zoom;
    PlotArea area{.size = size, .x = chart.x, .y = chart.y, .detail = theme.detail};
    const double footer =
        std::min(footerHeight(chart, size.width() - 16 * zoom, theme), 0.36 * size.height());
    area.footer = {8 * zoom, size.height() - footer, size.width() - 16 * zoom, footer};

    // The labels decide the margin, and with equal aspect the margin changes the labels. Twice settles it.
    double labels = 26 * zoom;
    for (int pass = 0; pass < 2; ++pass) {
        const QPointF corner(std::round(labels + 31 * zoom), std::round(heading));
        area.plot = {corner, QSizeF(std::round(size.width() - corner.x() - (theme.serif ? 8 : 16) * zoom),
                                    std::round(size.height() - corner.y() - footer - 44 * zoom))
                                 .expandedTo({8, 8})};
        if (chart.equalAspect)
            equalise(area, chart);
        area.yTicks = enoughTicks(area.y, area.plot.height(), 30 * zoom,
                                  [zoom](const std::vector<Tick>&) { return 17 * zoom; });
        labels = std::max(labels, widestLabel(area.yTicks, theme));
    }
    area.xTicks =
        enoughTicks(area.x, area.plot.width(), (chart.equalAspect ? 40 : 52) * zoom,
                    [&](const std::vector<Tick>& ticks) { return widestLabel(ticks, theme) + 12 * zoom; });
    // A label at the very end must not stick out of the picture.
    std::erase_if(area.xTicks, [&](const Tick& tick) {
        return area.plot.left() + tick.share * area.plot.width() + widestLabel({tick}, theme) / 2 >
               size.width();
    });
    // Qt sets labels a fixed few pixels from their axis, so large ones would meet in the corner.
    if (zoom > 1.3 && !area.yTicks.empty() && area.yTicks.front().share < 0.03)
        std::erase_if(area.xTicks,
                      [](const Tick& tick) { return tick.share < 0.01 && tick.html.size() > 1; });
    for (Tick& tick : area.yTicks)
        tick.html += zoom > 1.5 ? "&nbsp;" : "";
    area.across = Scale(area.x);
    area.up = Scale(area.y);
    return area;
}

} // namespace dtlab
