#include "ui/export/web/web_figure.h"

#include "ui/charts/chart_picture.h"
#include "ui/export/animation.h"
#include "ui/export/figure_looks.h"
#include "ui/export/figure_painter.h"
#include "ui/text/language.h"

#include <QPainter>

namespace dtlab {
namespace {

/// About a phone's width, so that type is then at its usual size.
constexpr int webChartWidth = 370;

QString layerAt(double moment, const QString& svg)
{
    return svg.isEmpty() ? svg
                         : QString(R"(<g data-at="%1">%2</g>)").arg(QString::number(moment, 'g', 3), svg);
}

QString svgElement(QSize size, const QString& name, const QString& kind, const QString& inside)
{
    return QString(R"(<svg class="%1" role="img" aria-label="%2" viewBox="0 0 %3">%4</svg>)")
               .arg(kind, name.toHtmlEscaped(), QString("%1 %2").arg(size.width()).arg(size.height()),
                    inside) +
           '\n';
}

/// `times` are those of the whole figure.
QString chartLayers(Chart chart, const Theme& theme, std::optional<Range> times, double until,
                    SvgStock& stock, Typesetter& typesetter)
{
    constexpr int layers = 60;
    chart.legend = chart.legend == LegendPlace::None || chart.legend == LegendPlace::Below
                       ? LegendPlace::Above
                       : chart.legend;
    const double legend = Legend({&chart, 1}, theme, &typesetter).heightFor(webChartWidth - 95);
    const bool hasFooter = !chart.tex.empty() || !chart.caption.empty();
    const QSize size(webChartWidth, qRound((chart.equalAspect ? 320 : 260) + legend + (hasFooter ? 70 : 0)));
    const ChartPicture picture(chart, size, theme, true, &typesetter);
    SvgCanvas canvas(size, stock);
    QPainter painter(&canvas);
    ChartAxes axes(theme);
    picture.paintFrame(painter, axes);
    if (!chart.tex.empty())
        picture.paintFormula(
            painter, *typesetter.waitFor(QString::fromStdString(chart.tex), Typesetter::Style::Display));
    picture.curves().paintStill(painter);
    QString svg = canvas.take();
    double reached = dawn;
    for (int layer = times ? 1 : layers; layer <= layers; ++layer) {
        const double moment = static_cast<double>(layer) / layers;
        const double time = times && layer < layers ? std::lerp(times->min, times->max, moment) : until;
        picture.curves().paintBetween(painter, std::exchange(reached, time), time);
        if (layer == layers)
            picture.paintWords(painter, until);
        svg += times ? layerAt(moment, canvas.take()) : canvas.take();
    }
    return svgElement(size, worded(chart.title), "chart", svg);
}

/// The part of `now` that differs visibly from `shown`, widened to whole blocks of a JPEG.
QRect changedPart(const QImage& shown, const QImage& now)
{
    constexpr int block = 16;
    constexpr int visible = 12;
    QRect changed;
    for (int y = 0; y < now.height(); ++y) {
        const auto* before = reinterpret_cast<const QRgb*>(shown.constScanLine(y));
        const auto* after = reinterpret_cast<const QRgb*>(now.constScanLine(y));
        for (int x = 0; x < now.width(); ++x)
            if (std::abs(qRed(before[x]) - qRed(after[x])) + std::abs(qGreen(before[x]) - qGreen(after[x])) +
                    std::abs(qBlue(before[x]) - qBlue(after[x])) >
                3 * visible)
                changed |= QRect(x / block * block, y / block * block, block, block);
    }
    return changed & now.rect();
}

/// A film of the 3D view. The camera stands still, so each layer holds only the part that has moved.
Result<QString> sceneLayers(Figure figure, double seconds, Typesetter& typesetter, const Progress& progress)
{
    constexpr int filmRate = 12;
    constexpr int quality = 62;
    const bool isWide = !figure.otherWorlds.empty();
    figure.charts = {{.kind = ChartKind::Scene}};
    figure.experiment.figure = {.width = isWide ? 720.0 : 560.0,
                                .height = isWide ? 336.0 : 384.0,
                                .fontSize = 11,
                                .title = Message(),
                                .seconds = seconds * filmRate / framesPerSecond};
    std::vector<QString> layers;
    QImage shown;
    const auto add = [&](const Figure& frame, bool /*isLast*/) {
        return figureImage(frame, typesetter).map([&](const QImage& now) {
            const QRect part = shown.isNull() ? now.rect() : changedPart(shown, now);
            shown = shown.isNull() ? now : shown;
            layers.emplace_back();
            if (part.isEmpty())
                return;
            QPainter(&shown).drawImage(part, now, part);
            layers.back() = jpegElement(now.copy(part), part, quality);
        });
    };
    return (seconds > 0 ? forEachFrame(figure, progress, add) : add(figure, true)).map([&] {
        QString svg = layers.front();
        for (std::size_t i = 1; i < layers.size(); ++i)
            svg += layerAt(static_cast<double>(i) / static_cast<double>(layers.size() - 1), layers[i]);
        return svgElement(shown.size(), worded(infoOn(ChartKind::Scene).name),
                          isWide ? "scene whole" : "scene", svg);
    });
}

/// The microscope's picture or its formula, which stand still.
Result<QString> stillPanel(Figure figure, const Chart& chart, SvgStock& stock, Typesetter& typesetter)
{
    figure.charts = {chart};
    figure.experiment.figure = {
        .width = 2 * webChartWidth, .height = 660, .fontSize = 19, .title = Message()};
    return sheetSize(figure, typesetter).map([&](QSize size) {
        SvgCanvas canvas(size, stock);
        QPainter painter(&canvas);
        paintFigure(painter, figure, size, typesetter);
        return svgElement(size, worded(chart.title), "chart", canvas.take());
    });
}

} // namespace

Result<QString> playingFigure(const Figure& figure, SvgStock& stock, Typesetter& typesetter,
                              const Progress& progress)
{
    std::optional<Range> times = figure.world ? Range{0, figure.time} : timesOf(figure.charts);
    if (figure.inspection || (times && times->span() <= 0 && !figure.isBurst))
        times.reset();
    const double seconds = times ? std::clamp(times->span(), 3.0, 6.0) : 0;
    Figure light = figure;
    light.experiment.figure.theme = "light";
    light.experiment.figure.panelMarks = false;
    light.experiment.figure.serif = false; // The reader is unlikely to have its font.

    Theme theme = themeOf(light);
    theme.detail = 1;

    Reader in;
    QString html;
    for (const Chart& chart : styledCharts(light)) {
        if (chart.kind == ChartKind::Working || (chart.kind == ChartKind::Scene && figure.inspection))
            html += in.take(stillPanel(light, chart, stock, typesetter));
        else if (chart.kind == ChartKind::Scene)
            html += in.take(sceneLayers(light, seconds, typesetter, progress));
        else
            html += chartLayers(chart, theme, times, figure.time, stock, typesetter);
    }
    return in.finish(QString("<figure data-seconds=\"%1\"><div>\n%2</div></figure>\n")
                         .arg(QString::number(seconds), html));
}

} // namespace dtlab
