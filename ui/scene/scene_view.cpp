#include "ui/scene/scene_view.h"

#include "ui/text/language.h"

#include <QMouseEvent>
#include <QPainter>

#include <map>

namespace dtlab {

SceneView::SceneView(const Theme& theme, SceneSession& session)
    : theme_(theme), session_(session), renderer_(theme)
{
    setAccessibleName(say("3D view"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::TabFocus);
    setMinimumSize(300, 200);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);

    // A picture that stays is worth drawing again, finer.
    settle_.setSingleShot(true);
    settle_.setInterval(180);
    connect(&settle_, &QTimer::timeout, this, [this] {
        if (session_.playback().isPlaying())
            return;
        quality_ = SceneRenderer::Quality::Still;
        image_ = {};
        update();
    });
    connect(&session, &SceneSession::worldChanged, this, &SceneView::changed);
    connect(&session, &SceneSession::chartsReplaced, this, qOverload<>(&QWidget::update));
    connect(&session.playback(), &Playback::stateChanged, &settle_, qOverload<>(&QTimer::start));
    changed();
}

void SceneView::changed()
{
    quality_ = SceneRenderer::Quality::Moving;
    image_ = {};
    settle_.start();
    update();
}

void SceneView::paintEvent(QPaintEvent* /*event*/)
{
    const QSize pixels = size() * devicePixelRatio();
    if (image_.size() != pixels) {
        image_ = {}; // Or the renderer would have to copy the image that it shares with this one.
        image_ =
            renderer_.render(session_.run().world(), session_.scene(), session_.view(), pixels, quality_);
    }
    QPainter painter(this);
    painter.drawImage(rect(), image_);
    painter.setRenderHint(QPainter::Antialiasing);
    paintSleepers(painter, Camera(session_.view(), size()));
    paintCaptions(painter);
    if (hasFocus()) {
        painter.setPen(QPen(theme_.accent, 2));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(rect());
    }
}

/// A "zz" over the top of each sleeping island.
void SceneView::paintSleepers(QPainter& painter, const Camera& camera) const
{
    std::map<int, Vec3> tops;
    for (const Body& body : session_.run().world().bodies) {
        const Vec3 top = body.x + (body.axes.cwiseAbs() * body.halfSize).y() * Vec3::UnitY();
        if (body.asleep && (!tops.contains(body.island) || top.y() > tops[body.island].y()))
            tops[body.island] = top;
    }
    QFont font = theme_.font(12, QFont::DemiBold);
    font.setItalic(true);
    painter.setFont(font);
    painter.setPen(faded(theme_.ink, 0.6));
    for (const auto& [island, top] : tops)
        if (const Vec3f ahead = camera.toCamera(top.cast<float>()); ahead.z() > camera.nearest)
            painter.drawText(camera.project(ahead) + QPointF(-4, -12), "zZ");
}

void SceneView::paintCaptions(QPainter& painter) const
{
    const Scene& scene = session_.scene();
    const int tracked = session_.view().tracked;
    QStringList lines;
    if (tracked < scene.objectCount()) {
        const QString mover = tracked >= std::ssize(scene.bodies) ? say("position Verlet, with XPBD")
                              : scene.bodies[tracked].fixed
                                  ? say("fixed")
                                  : say("semi-implicit Euler, with sequential impulses");
        lines.append(say("%1: %2").arg(worded(labelOf(scene.object(tracked))), mover));
    }
    if (session_.isCatchingUp())
        lines.append(say("Simulating… t = %1 s").arg(session_.run().time(), 0, 'f', 1));
    if (!session_.run().trouble().empty())
        lines.append(worded(session_.run().trouble()));

    painter.setFont(theme_.font(13));
    double top = 10;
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
    painter.drawText(rect().adjusted(12, 0, -12, -7), Qt::AlignBottom | Qt::AlignLeft,
                     say("Drag to orbit · scroll to zoom · click an object to follow it"));
}

void SceneView::mousePressEvent(QMouseEvent* event)
{
    dragFrom_ = event->position();
    dragged_ = false;
}

void SceneView::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF move = event->position() - dragFrom_;
    dragged_ = dragged_ || move.manhattanLength() > 4;
    if (!dragged_)
        return;
    dragFrom_ = event->position();
    if (event->buttons() == Qt::LeftButton) {
        orbit(-0.3 * move.x(), 0.3 * move.y());
        return;
    }
    View& view = session_.view();
    const Camera camera(view, size());
    view.target += (move.y() * camera.up.cast<double>() - move.x() * camera.right.cast<double>()) *
                   view.distance / camera.focal;
    changed();
}

void SceneView::mouseReleaseEvent(QMouseEvent* event)
{
    const int object =
        renderer_.objectAt({event->position().x() / width(), event->position().y() / height()});
    if (!dragged_ && object >= 0)
        session_.track(object);
}

void SceneView::mouseDoubleClickEvent(QMouseEvent* /*event*/)
{
    session_.resetView();
    changed();
}

void SceneView::wheelEvent(QWheelEvent* event)
{
    zoom(std::pow(0.999, event->angleDelta().y()));
}

void SceneView::keyPressEvent(QKeyEvent* event)
{
    switch (event->key()) {
    case Qt::Key_Left: orbit(-6, 0); break;
    case Qt::Key_Right: orbit(6, 0); break;
    case Qt::Key_Up: orbit(0, 4); break;
    case Qt::Key_Down: orbit(0, -4); break;
    case Qt::Key_Plus:
    case Qt::Key_Equal: zoom(0.9); break;
    case Qt::Key_Minus: zoom(1 / 0.9); break;
    case Qt::Key_0: mouseDoubleClickEvent(nullptr); break;
    default: QWidget::keyPressEvent(event);
    }
}

void SceneView::orbit(double across, double up)
{
    View& view = session_.view();
    view.azimuth = std::remainder(view.azimuth + across, 360);
    view.elevation = std::clamp(view.elevation + up, 0.0, 88.0);
    changed();
}

void SceneView::zoom(double factor)
{
    session_.view().distance = std::clamp(session_.view().distance * factor, 0.01, 1e6);
    changed();
}

} // namespace dtlab
