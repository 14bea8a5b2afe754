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

QFont tickFont(const Theme& theme)
{
    return theme.font(12);
}

QFont captionFont(const Theme& theme)
{
    return theme.font(12);
}

PlotArea layOut(const Chart& chart, QSizeF size, const Theme& theme, double heading)
{
    const double zoom = theme.zoom;
    PlotArea area{.size = size, .x = chart.x, .y = chart.y};
    const double footer =
        std::min(footerHeight(chart, size.width() - 16 * zoom, theme), 0.36 * size.height());
    area.footer = {8 * zoom, size.height() - footer, size.width() - 16 * zoom, footer};

    // The labels decide the margin, and with equal aspect the margin changes the labels. Twice settles it.
    double labels = 26 * zoom;
    for (int pass = 0; pass < 2; ++pass) {
        const QPointF corner(std::round(labels + 31 * zoom), std::round(heading));
        area.plot = {corner, QSizeF(std::round(size.width() - corner.x() - 16 * zoom),
                                    std::round(size.height() - corner.y() - footer - 42 * zoom))
                                 .expandedTo({8, 8})};
        if (chart.equalAspect)
            equalise(area, chart);
        area.yTicks = ticksFor(area.y, area.plot.height() / (30 * zoom));
        labels = std::max(labels, widestLabel(area.yTicks, theme));
    }
    area.xTicks = ticksFor(area.x, area.plot.width() / ((chart.equalAspect ? 40 : 58) * zoom));
    if (const double needed = widestLabel(area.xTicks, theme) + 18 * zoom;
        needed * static_cast<double>(area.xTicks.size()) > area.plot.width())
        area.xTicks = ticksFor(area.x, area.plot.width() / needed);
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
