#include "ui/export/figure_worlds.h"

#include "ui/scene/render/closeup_picture.h"
#include "ui/scene/render/flat_view.h"
#include "ui/scene/render/overlays.h"
#include "ui/scene/render/scene_renderer.h"
#include "ui/scene/render/world_tags.h"
#include "ui/text/language.h"
#include "ui/widgets/waiting.h"

#include <QPainter>

namespace dtlab {
namespace {

/// A run that has blown up is shown as it was then, while the others have gone on. This says so.
QString endOf(const World& world, const SceneVariant& variant, double time)
{
    const double longestStep = std::ranges::max(variant.subject.stepping.dt);
    return variant.role == SceneVariant::Role::Run && world.time + longestStep < time ? say("Blew up")
                                                                                      : QString();
}

QSize pixelsFor(QSizeF wanted)
{
    constexpr int longestSide = 6000;
    const QSize pixels = wanted.toSize().expandedTo({2, 2});
    return std::max(pixels.width(), pixels.height()) > longestSide
               ? pixels.scaled(longestSide, longestSide, Qt::KeepAspectRatio)
               : pixels;
}

} // namespace

void paintWorlds(QPainter& painter, const Figure& figure, const QRectF& room, double scale, const Kit& kit,
                 const Progress& progress)
{
    constexpr double between = 4;
    const auto* subject = std::get_if<SceneSubject>(&figure.experiment.subject);
    if (!subject)
        return;
    const Theme& theme = kit.theme;
    const View view = framed(subject->view, buildWorld(subject->scene));
    if (figure.inspection) {
        painter.save();
        painter.translate(room.topLeft());
        const QSize size = room.size().toSize().expandedTo({2, 2});
        CloseupPicture(
            figure.inspection->closeup, view, size,
            {.frames = subject->microscope.value_or(Bookmark{}).frames, .showsResults = !figure.hidesResults})
            .paint(painter, kit,
                   1.0 * pixelsFor(size * scale * std::min(1.0, figure.sharpness)).width() / size.width());
        painter.restore();
    }
    if (!figure.world)
        return;
    const std::vector<SceneVariant> variants = variantsOf(*subject).value();
    const std::size_t count = std::min(variants.size(), 1 + figure.otherWorlds.size());
    for (std::size_t i = 0; i < count; ++i) {
        auto [column, row, columns, rows] = cellOf(i, count, variants[i].role);
        // An outside engine's scenes are wide, so in a narrow room they go one above the other.
        if (subject->engine && room.width() < 1.3 * room.height()) {
            std::swap(column, row);
            std::swap(columns, rows);
        }
        const QSizeF pitch((room.width() + between) / columns, (room.height() + between) / rows);
        const QSizeF size = pitch - QSizeF(between, between);
        const World& world = i == 0 ? *figure.world : figure.otherWorlds[i - 1];
        const Scene& scene = variants[i].subject.scene;
        painter.save();
        painter.translate(room.topLeft() + QPointF(column * pitch.width(), row * pitch.height()));
        painter.setClipRect(QRectF({}, size), Qt::IntersectClip);
        if (view.flat.value_or(false)) {
            paintFlatWorld(painter, world, scene, view, size.toSize(), theme);
        } else {
            meanwhile(progress, static_cast<double>(i) / static_cast<double>(count), [&] {
                const QImage image = SceneRenderer(theme).render(
                    world, scene, view, pixelsFor(size * scale * std::min(1.0, figure.sharpness)),
                    SceneRenderer::Quality::Still);
                painter.drawImage(QRectF({}, size),
                                  theme.grey ? image.convertToFormat(QImage::Format_Grayscale8) : image);
            });
        }
        paintOverlays(painter, world, view, size.toSize(), theme);
        if (count > 1)
            paintWorldTag(painter, size.toSize(), tagOf(variants[i], i),
                          endOf(world, variants[i], figure.time), theme);
        else if (figure.isBurst && !figure.isMoving && !figure.experiment.figure.quietExits)
            paintWorldTag(painter, size.toSize(),
                          {.role = SceneVariant::Role::Run, .label = phrase("Blew up")}, {}, theme);
        painter.restore();
    }
}

} // namespace dtlab
