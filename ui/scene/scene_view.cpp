#include "ui/scene/scene_view.h"

#include "core/charts/chart_kind.h"
#include "core/scenes/edit_scene.h"
#include "ui/scene/movers.h"
#include "ui/scene/render/flat_view.h"
#include "ui/scene/render/overlays.h"
#include "ui/scene/render/world_tags.h"
#include "ui/text/language.h"
#include "ui/text/numbers.h"

#include <QPainter>

#include <cmath>

namespace dtlab {
namespace {

/// The measurement of the first chart, as it stands now.
QString firstQuantity(const ScenePlayer& player, const SceneRun& run)
{
    const ChartInfo& chart = infoOn(player.chartKinds().front());
    if (!chart.quantity || !chart.quantity->of || (chart.quantity->isInternal && run.outside()))
        return {};
    const double value = chart.quantity->of(run.measurements());
    return say("%1: %2").arg(worded(chart.name),
                             readable(std::abs(value) < chart.quantity->leastSpan / 100 ? 0 : value) + ' ' +
                                 chart.quantity->unit.c_str());
}

} // namespace

SceneView::SceneView(const Theme& theme, SceneSession& session, std::size_t world)
    : theme_(theme), session_(session), player_(session.player()), world_(world), renderer_(theme)
{

    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::TabFocus);
    setMinimumSize(170, 130);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);

    // A picture that stays is worth drawing again, finer.
    settle_.setSingleShot(true);
    settle_.setInterval(180);
    connect(&settle_, &QTimer::timeout, this, [this] {
        if (player_.playback().isPlaying())
            return;
        quality_ = SceneRenderer::Quality::Still;
        image_ = {};
        update();
    });
    for (const auto signal : {&ScenePlayer::started, &ScenePlayer::worldChanged, &ScenePlayer::viewChanged})
        connect(&player_, signal, this, &SceneView::redraw);
    const auto name = [this] {
        setAccessibleName(shown() == 0
                              ? say("3D view")
                              : say("%1: %2").arg(say("3D view"), worded(player_.tag(shown()).label)));
    };
    connect(&player_, &ScenePlayer::started, this, name);
    name();
    connect(&player_, &ScenePlayer::chartsReplaced, this, qOverload<>(&QWidget::update));
    connect(&player_.playback(), &Playback::stateChanged, &settle_, qOverload<>(&QTimer::start));
    redraw();
}

void SceneView::setArranging(bool arranging)
{
    arranging_ = arranging;
    update();
}

const Cloth* SceneView::pinnable() const
{
    const World& world = run().world();
    const std::size_t index = player_.view().tracked - world.sceneBodies;
    return arranging_ && !session_.watchedCheck() && index < world.cloths.size() ? &world.cloths[index]
                                                                                 : nullptr;
}

void SceneView::redraw()
{
    quality_ = SceneRenderer::Quality::Moving;
    image_ = {};
    settle_.start();
    update();
}

void SceneView::paintEvent(QPaintEvent* /*event*/)
{
    QElapsedTimer clock;
    clock.start();
    const bool isMoving = quality_ == SceneRenderer::Quality::Moving;
    const QSize pixels =
        isMoving ? resolution_.pixelsFor(size() * devicePixelRatio()) : size() * devicePixelRatio();
    const World& world = player_.shownWorld(shown());
    const bool renders = !isFlat() && image_.size() != pixels;
    if (renders) {
        image_ = {}; // Or the renderer would have to copy the image that it shares with this one.
        image_ = renderer_.render(world, player_.scene(shown()), player_.view(), pixels, quality_);
    }
    QPainter painter(this);
    if (isFlat())
        paintFlatWorld(painter, world, player_.scene(shown()), player_.view(), size(), theme_);
    else
        painter.drawImage(rect(), image_);
    constexpr double msForAllViews = 10; // Of a frame's 16.7. The rest is for the charts, and to show it all.
    if (renders && isMoving)
        resolution_.noteFrame(pixels, static_cast<double>(clock.nsecsElapsed()) / 1e6 *
                                          static_cast<double>(player_.worldCount()) / msForAllViews);
    painter.setRenderHint(QPainter::Antialiasing);
    paintOverlays(painter, world, player_.view(), size(), theme_);
    if (const Cloth* cloth = pinnable())
        paintPoints(painter, world, *cloth, aimedAt_, Camera(player_.view(), size()), theme_);
    if (player_.worldCount() > 1)
        paintWorldTag(painter, size(), player_.tag(shown()),
                      run().blewUp() ? QString() : firstQuantity(player_, run()), theme_);
    paintCaptions(painter);
    if (hasFocus()) {
        painter.setPen(QPen(theme_.accent, 2));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(rect());
    }
}

void SceneView::paintCaptions(QPainter& painter) const
{
    const bool alone = player_.worldCount() == 1;
    QStringList lines{alone ? trackedCaption() : QString()};
    if (world_ == 0 && player_.isCatchingUp())
        lines.append(say("Simulating… t = %1 s").arg(run().time(), 0, 'f', 1));
    if (world_ == 0)
        lines << worded(player_.slowness()) << worded(player_.replayVerdict());
    // A room wants to see the wreck, and hears the cause from the lecturer.
    lines << (terse_ && run().blewUp() ? say("Blew up") : worded(player_.trouble(shown())));
    lines.removeAll(QString());

    painter.setFont(theme_.font(13));
    double top = alone ? 10 : theme_.px(30) + 18;
    for (const QString& line : lines) {
        const QRectF words =
            painter.boundingRect(QRectF(20, top + 4, width() - 40, 0), Qt::TextWordWrap, line);
        painter.setPen(Qt::NoPen);
        painter.setBrush(faded(theme_.page, 0.85));
        painter.drawRoundedRect(words.adjusted(-9, -4, 9, 4), 7, 7);
        painter.setPen(theme_.ink);
        painter.drawText(words.adjusted(0, 0, 1, 0), Qt::TextWordWrap, line);
        top = words.bottom() + 9;
    }
    painter.setFont(theme_.font(12));
    painter.setPen(theme_.quiet);
    if ((alone || hasFocus() || (arranging_ && world_ == 0)) && !terse_ && isEnabled()) {
        // On a patch of its own, because the scene may reach down to it.
        const QRectF words = painter.boundingRect(QRectF(rect()).adjusted(12, 0, -12, -7),
                                                  Qt::AlignBottom | Qt::TextWordWrap, hint());
        painter.fillRect(words.adjusted(-5, -2, 5, 2), faded(theme_.panel, 0.8));
        painter.drawText(words.adjusted(0, 0, 1, 0), Qt::TextWordWrap, hint());
    }
}

QString SceneView::trackedCaption() const
{
    const int tracked = player_.view().tracked;
    if (tracked >= run().world().objectCount())
        return {};
    return say("%1: %2").arg(worded(labelOf(player_.scene(), tracked)), moverOf(player_.scene(), tracked));
}

QString SceneView::hint() const
{
    if (hasFocus())
        return say("Arrows orbit, with Shift pan · N picks the next object · %1arrows move it, with Shift up and down")
            .arg(controlKey());
    if (pinnable())
        return say("Click a point to pin it or free it · drag to move the whole");
    if (isFlat())
        return say("Drag an object, or the background · scroll to zoom");
    return arranging_ ? say("Drag an object to move it · with Shift, up and down")
                      : say("Drag an object to throw it, or the background to orbit · scroll to zoom");
}

} // namespace dtlab
