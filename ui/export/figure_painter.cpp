#include "ui/export/figure_painter.h"

#include "core/base/limits.h"
#include "ui/charts/chart_picture.h"
#include "ui/charts/legend.h"
#include "ui/charts/tiles.h"
#include "ui/export/figure_looks.h"
#include "ui/export/figure_worlds.h"
#include "ui/scene/render/working_sheet.h"
#include "ui/text/language.h"
#include "ui/text/lettering.h"
#include "ui/widgets/waiting.h"

#include <QPaintEngine>
#include <QPainter>

#include <cmath>

namespace dtlab {
namespace {

/// The size of the axes' names in a theme's own pixels, which a style's font size is given for.
constexpr double axisNameSize = 13;
constexpr QMarginsF sheetMargins(8, 8, 8, 4);

/// A figure as its style words and colours it. It is laid out in the theme's own pixels, and scaled as a
/// whole.
class Composition {
public:
    Composition(const Figure& figure, Typesetter& typesetter, bool forPdf = false)
        : figure_(figure),
          style_(figure.experiment.figure),
          typesetter_(typesetter),
          theme_(themeOf(figure)),
          title_(worded(style_.title.value_or(figure.title)).simplified()),
          charts_(styledCharts(figure))
    {
        theme_.forPdf = forPdf;
    }

    /// Pixels of the sheet for each of the theme's. Its height may still be 0.
    double scaleFor(QSizeF sheet) const
    {
        if (style_.fontSize > 0)
            return style_.fontSize / 72 * style_.dpi / (axisNameSize * theme_.zoom);
        if (style_.height == 0)
            return sheet.width() / 800;
        const double usualArea = 800.0 * 450 * (0.6 + 0.4 * static_cast<double>(charts_.size()));
        return std::min({std::sqrt(sheet.width() * sheet.height() / usualArea), sheet.width() / 420,
                         sheet.height() / 260});
    }

    double heightFor(double width) const
    {
        const double inside = width - sheetMargins.left() - sheetMargins.right();
        if (isMicroscopeWhole())
            return headHeight(inside) + (charts_.size() == 3 ? 470 : 340) * theme_.zoom;
        const int columns = columnsFor(inside);
        const double rows = ownRows() + std::ceil(static_cast<double>(charts_.size() - ownRows()) / columns);
        const bool hasFooter = std::ranges::any_of(
            charts_, [](const Chart& chart) { return !chart.tex.empty() || !chart.caption.empty(); });
        const double row = std::clamp((theme_.serif ? 0.82 : 0.72) * inside / columns, 210 * theme_.zoom,
                                      (rows > 1 ? 250 : 330) * theme_.zoom) +
                           (hasFooter ? 60 * theme_.zoom : 0);
        return sheetMargins.top() + headHeight(inside) + rows * row + footHeight(inside) +
               sheetMargins.bottom();
    }

    std::vector<QRectF> tilesIn(QSizeF size) const
    {
        QRectF room = QRectF({}, size).marginsRemoved(sheetMargins);
        room.adjust(0, headHeight(room.width()), 0, -footHeight(room.width()));
        const std::span<const Chart> shared = std::span(charts_).subspan(ownRows());
        const int columns = columnsFor(room.width());
        QRectF top = room;
        if (isMicroscopeWhole()) { // As in the window.
            const QRectF beside = room.adjusted(room.width() / 2, 0, 0, 0);
            const double split = (charts_.size() == 3 ? 0.64 : 1) * room.height();
            std::vector<QRectF> tiles{room.adjusted(0, 0, -room.width() / 2, 0),
                                      {beside.topLeft(), QSizeF(beside.width(), split)},
                                      beside.adjusted(0, split, 0, 0)};
            tiles.resize(charts_.size());
            return tiles;
        }
        if (ownRows() > 0) {
            top.setHeight(room.height() / (1 + std::ceil(static_cast<double>(shared.size()) / columns)));
            room.setTop(top.bottom());
        }
        std::vector<QRectF> tiles = style_.columns > 0 || style_.height == 0 || ownRows() > 0
                                        ? evenTiles(shared.size(), columns, room)
                                        : tilesFor(shared, room);
        tiles.insert(tiles.begin(), ownRows(), top);
        return tiles;
    }

    std::vector<Panel> panels(QSize sheet) const
    {
        const double scale = scaleFor(sheet);
        std::vector<Panel> all;
        for (std::size_t i = 0; const QRectF& tile : tilesIn(QSizeF(sheet) / scale)) {
            const ChartPicture picture(charts_[i++], tile.size(), theme_, hasOwnLegends(figure_),
                                       &typesetter_);
            if (!picture.chart().series.empty())
                all.push_back({picture.chart().kind,
                               QTransform::fromScale(scale, scale).translate(tile.x(), tile.y()),
                               picture.area(), picture.annotations().grips(), picture.labels().names()});
        }
        return all;
    }

    void paint(QPainter& painter, QSize sheet, const Progress& progress) const
    {
        if (!style_.transparent)
            painter.fillRect(QRect({}, sheet), theme_.page);
        painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        const double scale = scaleFor(sheet);
        painter.scale(scale, scale);
        const QSizeF size = QSizeF(sheet) / scale;
        const QRectF inside = QRectF({}, size).marginsRemoved(sheetMargins).adjusted(6, 0, -6, 0);
        paintHead(painter, inside);
        paintLegend(painter, LegendPlace::Below,
                    inside.translated(0, inside.height() - footHeight(inside.width() + 12)));
        for (std::size_t i = 0; const QRectF& tile : tilesIn(size)) {
            const Progress ofTile = progress ? partOf(progress, i, charts_.size()) : Progress();
            if (!goOn(ofTile, 0))
                return;
            const Chart& chart = charts_[i++];
            painter.save();
            painter.translate(tile.topLeft());
            if (chart.kind == ChartKind::Scene)
                paintWorlds(painter, figure_, paintHeading(painter, chart.title, tile.size()), scale, kit(),
                            ofTile);
            else if (chart.kind == ChartKind::Working)
                paintWorking(painter, chart.title, tile.size());
            else
                paintChart(painter, chart, tile.size());
            painter.restore();
        }
    }

    double zoom() const { return theme_.zoom; }

private:
    /// Whether it begins with the microscope's picture and its formula.
    bool isMicroscopeWhole() const
    {
        return charts_.size() >= 2 && charts_.size() <= 3 && charts_[0].kind == ChartKind::Scene &&
               charts_[1].kind == ChartKind::Working && style_.columns == 0;
    }
    QFont titleFont() const { return theme_.font(17, QFont::Bold); }
    /// Empty unless it stands at this place.
    Legend sharedLegend(LegendPlace place) const
    {
        return {hasOwnLegends(figure_) || style_.legend != place ? std::span<const Chart>() : charts_, theme_,
                &typesetter_};
    }

    /// 1 where the 3D views of several runs come first. They then get a row to themselves, as in the window.
    int ownRows() const
    {
        const auto* subject = std::get_if<SceneSubject>(&figure_.experiment.subject);
        const bool hasRuns = subject && subject->runs.size() > 1;
        return hasRuns && charts_.size() > 1 && charts_.front().kind == ChartKind::Scene &&
                       style_.columns == 0
                   ? 1
                   : 0;
    }

    int columnsFor(double width) const
    {
        const int count = std::max(static_cast<int>(charts_.size()) - ownRows(), 1);
        if (style_.columns > 0)
            return std::min(style_.columns, count);
        const int most = std::clamp(static_cast<int>(width / (225 * theme_.zoom)), 1, count);
        const int rows = (count + most - 1) / most;
        return (count + rows - 1) / rows;
    }

    /// Plain words may take two lines or so.
    QString wrappedTitle(double width) const
    {
        return QFontMetricsF(titleFont()).elidedText(title_, Qt::ElideRight, 1.8 * width);
    }

    double titleHeight(double width) const
    {
        if (title_.isEmpty())
            return 0;
        if (Lettering(title_, titleFont(), &typesetter_).hasFormula())
            return 30 * theme_.zoom;
        return QFontMetricsF(titleFont())
                   .boundingRect({0, 0, width, 0}, Qt::TextWordWrap, wrappedTitle(width))
                   .height() +
               6;
    }

    double headHeight(double inside) const
    {
        return titleHeight(inside - 12) + sharedLegend(LegendPlace::Above).heightFor(inside - 12) + 2;
    }

    double footHeight(double inside) const { return sharedLegend(LegendPlace::Below).heightFor(inside - 12); }

    void paintHead(QPainter& painter, const QRectF& room) const
    {
        const QRectF title(room.topLeft(), QSizeF(room.width(), titleHeight(room.width())));
        if (const Lettering lettering(title_, titleFont(), &typesetter_); lettering.hasFormula()) {
            lettering.paint(painter, title, Qt::AlignLeft, theme_.ink);
        } else {
            painter.setFont(titleFont());
            painter.setPen(theme_.ink);
            painter.drawText(title, Qt::TextWordWrap | Qt::AlignVCenter | Qt::TextDontClip,
                             wrappedTitle(room.width()));
        }
        paintLegend(painter, LegendPlace::Above, {title.bottomLeft(), QSizeF(room.width(), 0)});
    }

    void paintLegend(QPainter& painter, LegendPlace place, const QRectF& room) const
    {
        const Legend legend = sharedLegend(place);
        const bool isCentred = theme_.serif || place == LegendPlace::Below;
        legend.paint(
            painter,
            room.translated(isCentred ? std::max(0.0, room.width() - legend.widthOnOneLine()) / 2 : 0, 0));
    }

    void paintChart(QPainter& painter, const Chart& chart, QSizeF size) const
    {
        Theme theme = theme_;
        theme.page.setAlpha(style_.transparent ? 0 : 255); // So that no label brings a patch of it along.
        const ChartPicture picture(chart, size, theme, hasOwnLegends(figure_), &typesetter_);
        ChartAxes axes(theme_);
        picture.paintFrame(painter, axes);
        picture.curves().paintWhole(painter, figure_.time);
        picture.paintWords(painter, figure_.time);
        if (figure_.isMoving)
            picture.paintHeads(painter, figure_.time);
        if (!chart.tex.empty())
            picture.paintFormula(
                painter, *typesetter_.waitFor(QString::fromStdString(chart.tex), Typesetter::Style::Display));
    }

    Kit kit() const { return {theme_, &typesetter_, true}; }

    /// Returns the room that is left under it.
    QRectF paintHeading(QPainter& painter, const Message& title, QSizeF size) const
    {
        const double heading = title.empty() ? 4 : 27 * theme_.zoom;
        Lettering(worded(title), theme_.font(14, QFont::DemiBold), &typesetter_)
            .paint(painter, {6, 0, size.width() - 12, heading - 3}, Qt::AlignLeft, theme_.ink);
        return QRectF({}, size).adjusted(6, heading, -6, -6);
    }

    void paintWorking(QPainter& painter, const Message& title, QSizeF size) const
    {
        const QRectF room = paintHeading(painter, title, size);
        painter.translate(room.topLeft());
        WorkingSheet(kit(), figure_.inspection->closeup, !figure_.hidesResults)
            .paintInside(painter, room.size());
    }

    const Figure& figure_;
    const FigureStyle& style_;
    Typesetter& typesetter_;
    Theme theme_;
    QString title_;
    std::vector<Chart> charts_;
};

} // namespace

Result<QSize> sheetSize(const Figure& figure, Typesetter& typesetter)
{
    const FigureStyle& style = figure.experiment.figure;
    const Composition composition(figure, typesetter);
    QSizeF sheet(std::max(1.0, std::round(style.pixelsOf(style.width))),
                 std::max(1.0, std::round(style.pixelsOf(style.height))));
    const double scale = composition.scaleFor(sheet);
    if (style.height == 0)
        sheet.setHeight(std::ceil(scale * composition.heightFor(sheet.width() / scale)));
    if (const double longest = std::max(sheet.width(), sheet.height()); longest > limits::imageSide)
        return failure(phrase("That makes %1 pixels a side, and the limit is %2. Use a smaller size or dpi.")
                           .arg(longest)
                           .arg(limits::imageSide));

    const auto isCramped = [&](const QRectF& tile) {
        return tile.width() < 150 * composition.zoom() || tile.height() < 115 * composition.zoom();
    };
    if (style.fontSize > 0 && std::ranges::any_of(composition.tilesIn(sheet / scale), isCramped))
        return failure(
            phrase(
                "Type of %1 pt leaves the charts no room. Use smaller type, a larger figure or fewer charts.")
                .arg(style.fontSize));
    return sheet.toSize();
}

void paintFigure(QPainter& painter, const Figure& figure, QSize size, Typesetter& typesetter,
                 const Progress& progress)
{
    Composition(figure, typesetter, painter.paintEngine()->type() == QPaintEngine::Pdf)
        .paint(painter, size, progress);
}

std::vector<Panel> panelsOf(const Figure& figure, QSize size, Typesetter& typesetter)
{
    return Composition(figure, typesetter).panels(size);
}

Message outOfMemory()
{
    return phrase("There is not enough memory for a picture of this size.");
}

Result<QImage> figureImage(const Figure& figure, Typesetter& typesetter, double magnification,
                           const Progress& progress)
{
    return sheetSize(figure, typesetter).and_then([&](QSize size) -> Result<QImage> {
        const FigureStyle& style = figure.experiment.figure;
        QImage image((size * magnification).expandedTo({1, 1}),
                     style.transparent ? QImage::Format_ARGB32_Premultiplied : QImage::Format_RGB32);
        if (image.isNull())
            return failure(outOfMemory());
        meanwhile(progress, 0,
                  [&] { image.fill(style.transparent ? Qt::transparent : themeNamed(style.theme)->page); });
        QPainter painter(&image);
        painter.scale(magnification, magnification);
        paintFigure(painter, figure, size, typesetter, progress);
        painter.end();
        if (!goOn(progress, 1))
            return failure(stoppedByUser());
        image.setDotsPerMeterX(qRound(style.dpi / 0.0254));
        image.setDotsPerMeterY(image.dotsPerMeterX());
        return image;
    });
}

} // namespace dtlab
