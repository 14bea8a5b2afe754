#include "ui/scene/scene_view.h"

#include "core/charts/chart_kind.h"
#include "core/scenes/edit_scene.h"
#include "ui/scene/movers.h"
#include "ui/scene/render/flat_view.h"
#include "ui/scene/render/overlays.h"
#include "ui/text/language.h"
#include "ui/text/numbers.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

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

/// None where another object is under the pixel, so that it can still be chosen.
std::optional<int> SceneView::pointAt(QPointF pixel) const
{
    const Cloth* cloth = pinnable();
    const std::optional<SceneRenderer::Hit> hit = hitAt(pixel);
    if (!cloth || (hit && hit->object != player_.view().tracked))
        return std::nullopt;
    return pointNear(pixel, run().world(), *cloth, Camera(player_.view(), size()));
}

std::optional<SceneRenderer::Hit> SceneView::hitAt(QPointF pixel) const
{
    if (!isFlat())
        return renderer_.hitAt({pixel.x() / width(), pixel.y() / height()});
    const Camera camera(player_.view(), size());
    const std::optional<int> object = flatObjectAt(pixel, run().world(), camera);
    if (!object)
        return std::nullopt;
    return SceneRenderer::Hit{*object, camera.toCamera(centreOf(run().world(), *object).x.cast<float>()).z()};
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
    // On a very large screen, a picture in motion makes do with every second pixel.
    constexpr qint64 mostMovingPixels = 2'200'000;
    QSize pixels = size() * devicePixelRatio();
    if (quality_ == SceneRenderer::Quality::Moving &&
        qint64{pixels.width()} * pixels.height() > mostMovingPixels)
        pixels /= 2;
    const World& world = player_.shownWorld(shown());
    if (!isFlat() && image_.size() != pixels) {
        image_ = {}; // Or the renderer would have to copy the image that it shares with this one.
        image_ = renderer_.render(world, player_.scene(shown()), player_.view(), pixels, quality_);
    }
    QPainter painter(this);
    if (isFlat())
        paintFlatWorld(painter, world, player_.scene(shown()), player_.view(), size(), theme_);
    else
        painter.drawImage(rect(), image_);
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
        return say(
            "Arrows orbit, with Shift pan · N picks the next object · Ctrl+arrows move it, with Shift up and down");
    if (pinnable())
        return say("Click a point to pin it or free it · drag to move the whole");
    if (isFlat())
        return say("Drag an object, or the background · scroll to zoom");
    return arranging_ ? say("Drag an object to move it · with Shift, up and down")
                      : say("Drag an object to throw it, or the background to orbit · scroll to zoom");
}

bool SceneView::canMove(int object) const
{
    if (session_.isPlaceable(object))
        return true;
    if (arranging_)
        return object < session_.scene().objectCount() && !session_.watchedCheck();
    const std::optional<int> body = run().world().bodyOf(object);
    return !body || !run().world().bodies[*body].fixed;
}

void SceneView::mousePressEvent(QMouseEvent* event)
{
    dragFrom_ = pressedAt_ = event->position();
    dragged_ = false;
    pressed_ = hitAt(dragFrom_);
    if (event->button() != Qt::LeftButton)
        pressed_.reset();
}

void SceneView::mouseMoveEvent(QMouseEvent* event)
{
    if (event->buttons() == Qt::NoButton) {
        if (const std::optional<int> point = pointAt(event->position());
            std::exchange(aimedAt_, point) != point)
            update();
        return;
    }
    const QPointF move = event->position() - dragFrom_;
    if (!dragged_ && move.manhattanLength() <= 4)
        return;
    const bool starts = !std::exchange(dragged_, true);
    if (const std::optional<SceneRenderer::Hit> hit = pressed_; hit && canMove(hit->object))
        dragObject(*hit, event->position(), starts, event->modifiers().testFlag(Qt::ShiftModifier));
    else if (event->buttons() == Qt::LeftButton && !isFlat())
        orbit(-0.3 * move.x(), 0.3 * move.y());
    else
        pan(move);
    dragFrom_ = event->position();
}

void SceneView::dragObject(const SceneRenderer::Hit& hit, QPointF to, bool starts, bool upright)
{
    const Camera camera(player_.view(), size());
    if (session_.isPlaceable(hit.object)) {
        emit session_.placed(hit.object,
                             camera.pointAt(to, hit.depth) - camera.pointAt(pressedAt_, hit.depth), starts);
        return;
    }
    if (starts) {
        dragPoint_ = camera.pointAt(dragFrom_, hit.depth);
        player_.track(hit.object);
    }
    if (!arranging_) {
        // To a tenth of a millimetre, so that a recording stays readable.
        const auto tidy = [](const Vec3& point) -> Vec3 { return (point * 1e4).array().round() / 1e4; };
        if (starts)
            player_.act(action::Grab{hit.object, tidy(dragPoint_)});
        player_.act(action::MoveHand{tidy(camera.pointAt(to, hit.depth))});
        return;
    }

    // Along the level plane through the point that was pressed, unless that is seen nearly edge on.
    const Vec3 eye = camera.eye.cast<double>();
    const Vec3 ray = camera.pointAt(to, 1) - eye;
    const double depth = (dragPoint_.y() - eye.y()) / ray.y();
    const bool level = !upright && !isFlat() && depth > 0 && depth < 4 * player_.view().distance;
    const auto depthNow = camera.toCamera(dragPoint_.cast<float>()).z();
    Vec3 by = level ? Vec3(eye + depth * ray - dragPoint_)
                    : Vec3(camera.pointAt(to, depthNow) - camera.pointAt(dragFrom_, depthNow));
    if (!isFlat())
        by = upright ? Vec3(0, by.y(), 0) : Vec3(by.x(), 0, by.z());
    dragPoint_ += by;
    moveStart(hit.object, by);
}

void SceneView::moveStart(int object, const Vec3& by)
{
    std::ignore = session_.editObjects("moved", [&](SceneSubject& subject) -> Result<void> {
        moveObject(subject.scene, object, by);
        return {};
    });
}

void SceneView::mouseReleaseEvent(QMouseEvent* event)
{
    const std::optional<SceneRenderer::Hit> hit = std::exchange(pressed_, std::nullopt);
    if (!dragged_ && event->button() == Qt::LeftButton)
        click(hit, *event);
    else if (hit && !arranging_ && canMove(hit->object) && !session_.isPlaceable(hit->object))
        player_.act(action::Release{});
}

void SceneView::click(const std::optional<SceneRenderer::Hit>& hit, const QMouseEvent& event)
{
    if (hit && event.modifiers().testFlag(Qt::ShiftModifier)) {
        player_.toggleCompared(hit->object);
    } else if (const std::optional<int> point = pointAt(event.position())) {
        std::ignore =
            session_.editObjects("pin " + std::to_string(*point), [&](SceneSubject& subject) -> Result<void> {
                togglePin(subject.scene, subject.view.tracked, *point);
                return {};
            });
    } else if (hit) {
        player_.track(hit->object);
    }
}

void SceneView::mouseDoubleClickEvent(QMouseEvent* event)
{
    mousePressEvent(event);
    if (!pressed_ && !pointAt(event->position()))
        player_.resetView();
}

void SceneView::leaveEvent(QEvent* /*event*/)
{
    if (std::exchange(aimedAt_, std::nullopt))
        update();
}

void SceneView::wheelEvent(QWheelEvent* event)
{
    zoom(std::pow(0.999, event->angleDelta().y()));
}

void SceneView::keyPressEvent(QKeyEvent* event)
{
    switch (event->key()) {
    case Qt::Key_Left: pressArrow({-1, 0}, event->modifiers()); break;
    case Qt::Key_Right: pressArrow({1, 0}, event->modifiers()); break;
    case Qt::Key_Up: pressArrow({0, 1}, event->modifiers()); break;
    case Qt::Key_Down: pressArrow({0, -1}, event->modifiers()); break;
    case Qt::Key_N: trackNext(event->modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1); break;
    case Qt::Key_Plus:
    case Qt::Key_Equal: zoom(0.9); break;
    case Qt::Key_Minus: zoom(1 / 0.9); break;
    case Qt::Key_0: player_.resetView(); break;
    default: QWidget::keyPressEvent(event);
    }
}

void SceneView::focusInEvent(QFocusEvent* event)
{
    setAccessibleDescription(trackedCaption() + '\n' + hint());
    QWidget::focusInEvent(event);
}

void SceneView::pressArrow(QPointF arrow, Qt::KeyboardModifiers held)
{
    const bool shifted = held.testFlag(Qt::ShiftModifier);
    if (held.testFlag(Qt::ControlModifier)) {
        const Vec3 right = Camera(player_.view(), size()).right.cast<double>();
        const Vec3 onward = shifted ? Vec3(Vec3::UnitY()) : Vec3(Vec3::UnitY().cross(right));
        nudgeTracked(arrow.x() * right + arrow.y() * onward);
    } else if (shifted || isFlat()) {
        pan(QPointF(-arrow.x(), arrow.y()) * height() / 20);
    } else {
        orbit(6 * arrow.x(), 4 * arrow.y());
    }
}

/// By an amount that shows at any zoom, in round millimetres.
void SceneView::nudgeTracked(const Vec3& direction)
{
    const int object = player_.view().tracked;
    if (object >= run().world().objectCount() || !canMove(object))
        return;
    const double distance = player_.view().distance;
    const double amount = arranging_ ? distance / 80 : std::sqrt(distance);
    const Vec3 change = (1000 * amount * direction).array().round() / 1000;
    if (arranging_)
        moveStart(object, change);
    else
        player_.act(action::Push{object, change});
}

void SceneView::trackNext(int direction)
{
    const int count = run().world().objectCount();
    if (count == 0)
        return;
    player_.track((player_.view().tracked + direction + count) % count);
    setAccessibleDescription(trackedCaption());
}

void SceneView::pan(QPointF move)
{
    View view = player_.view();
    const Camera camera(view, size());
    view.target += (move.y() * camera.up.cast<double>() - move.x() * camera.right.cast<double>()) *
                   view.distance / camera.focal;
    player_.setView(view);
}

void SceneView::orbit(double across, double up)
{
    View view = player_.view();
    view.orbit(across, up);
    player_.setView(view);
}

void SceneView::zoom(double factor)
{
    View view = player_.view();
    view.distance = std::clamp(view.distance * factor, 0.01, 1e6);
    player_.setView(view);
}

} // namespace dtlab
