// What the mouse and the keys do in a SceneView. scene_view.cpp paints it.

#include "core/scenes/edit_scene.h"
#include "ui/scene/render/flat_view.h"
#include "ui/scene/render/overlays.h"
#include "ui/scene/scene_view.h"

#include <QMouseEvent>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace dtlab {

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
