#include "ui/export/figure_painter.h"

#include "ui/charts/chart_picture.h"
#include "ui/charts/legend.h"
#include "ui/charts/tiles.h"
#include "ui/picture/overlays.h"
#include "ui/picture/scene_renderer.h"
#include "ui/text/language.h"

namespace dtlab {
namespace {

void paintScene(QPainter& painter, const Figure& figure, const QRectF& tile, double scale, const Theme& theme)
{
    if (!figure.world || !figure.experiment.scene)
        return;
    constexpr int longestSide = 6000;
    const Scene& scene = *figure.experiment.scene;
    const View view = framed(figure.experiment.view, buildWorld(scene));
    QRectF room = tile.adjusted(6, 4, -6, -6);
    if (figure.correctWorld)
        room.setWidth(room.width() / 2 - 2);
    QSize pixels = (room.size() * scale).toSize().expandedTo({2, 2});
    if (std::max(pixels.width(), pixels.height()) > longestSide)
        pixels.scale(longestSide, longestSide, Qt::KeepAspectRatio);

    const auto paintWorld = [&](const World& world, bool isCorrect) {
        painter.drawImage(
            room, SceneRenderer(theme).render(world, scene, view, pixels, SceneRenderer::Quality::Still));
        painter.save();
        painter.translate(room.topLeft());
        paintOverlays(painter, world, view, room.size().toSize(), theme);
        if (figure.correctWorld)
            paintVerdictTag(painter, room.size().toSize(), isCorrect, {}, theme);
        painter.restore();
        room.translate(room.width() + 4, 0);
    };
    if (figure.correctWorld)
        paintWorld(*figure.correctWorld, true);
    paintWorld(*figure.world, false);
}

void paintChart(QPainter& painter, const Chart& chart, const QRectF& tile, const Figure& figure,
                const Kit& kit)
{
    const ChartPicture picture(chart, tile.size(), kit.theme);
    ChartAxes axes(kit.theme);
    painter.save();
    painter.translate(tile.topLeft());
    picture.paintFrame(painter, axes, figure.world.has_value());
    picture.curves().paintWhole(painter, figure.time);
    picture.labels().paint(painter, figure.time);
    if (!chart.tex.empty())
        picture.paintFormula(
            painter, *kit.typesetter->waitFor(QString::fromStdString(chart.tex), Typesetter::Style::Display));
    painter.restore();
}

} // namespace

void paintFigure(QPainter& painter, const Figure& figure, QSize size, const Kit& kit)
{
    const Theme& theme = kit.theme;
    const double usualArea = 800.0 * 450 * (0.6 + 0.4 * static_cast<double>(figure.charts.size()));
    const double scale = std::min({std::sqrt(1.0 * size.width() * size.height() / usualArea),
                                   size.width() / 420.0, size.height() / 260.0});
    painter.fillRect(QRect({}, size), theme.page);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform |
                           QPainter::LosslessImageRendering);
    painter.scale(scale, scale);
    QRectF room = QRectF({}, QSizeF(size) / scale).adjusted(8, 10, -8, -4);

    const QRectF words = room.adjusted(6, 0, -6, 0);
    painter.setFont(theme.font(17, QFont::Bold));
    painter.setPen(theme.ink);
    const QString title =
        QFontMetricsF(painter.font())
            .elidedText(worded(figure.title).simplified(), Qt::ElideRight, 1.8 * words.width());
    QRectF used;
    painter.drawText(words, Qt::TextWordWrap, title, &used);
    room.setTop(used.bottom() + 4);

    if (const Legend legend(figure.charts, theme); !figure.world) {
        legend.paint(painter, {words.left(), room.top(), words.width(), 0});
        room.setTop(room.top() + legend.heightFor(words.width()) + 3);
    }
    const std::vector<QRectF> tiles = tilesFor(figure.charts, room);
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        if (figure.charts[i].kind == ChartKind::Scene)
            paintScene(painter, figure, tiles[i], scale, theme);
        else
            paintChart(painter, figure.charts[i], tiles[i], figure, kit);
    }
}

} // namespace dtlab
