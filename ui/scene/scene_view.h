#pragma once

#include "ui/scene/render/scene_renderer.h"
#include "ui/scene/scene_session.h"

#include <QWidget>

namespace dtlab {

/// The 3D view of one world. Dragging the background or the arrow keys orbit, the wheel or + and - zoom,
/// a click or N picks the object to follow, and dragging it or Ctrl with the arrow keys moves it.
class SceneView : public QWidget {
    Q_OBJECT

public:
    enum class Side { Main, Correct };

    SceneView(const Theme& theme, SceneSession& session, Side side);

    /// While arranging, dragging an object changes where it starts.
    void setArranging(bool arranging);
    /// Whether it says what the mouse can do, or with the focus the keys.
    void setHinting(bool hinting) { hinting_ = hinting; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;

private:
    const SceneRun& run() const;
    bool canMove(int object) const;
    void dragObject(const SceneRenderer::Hit& hit, QPointF to, bool starts, bool upright);
    void moveStart(int object, const Vec3& by);
    /// The arrow's direction on the screen, with y upwards.
    void pressArrow(QPointF arrow, Qt::KeyboardModifiers held);
    void nudgeTracked(const Vec3& direction);
    void trackNext(int direction);
    /// Its name and its integrator; empty if it is not there.
    QString trackedCaption() const;
    QString hint() const;
    void pan(QPointF move);
    void orbit(double across, double up);
    void zoom(double factor);
    void redraw();
    void paintCaptions(QPainter& painter) const;

    Theme theme_;
    SceneSession& session_;
    ScenePlayer& player_;
    Side side_;
    bool arranging_ = false;
    bool hinting_ = true;
    SceneRenderer renderer_;
    QImage image_;
    SceneRenderer::Quality quality_ = SceneRenderer::Quality::Moving;
    QTimer settle_;
    QPointF dragFrom_;
    bool dragged_ = false;
    std::optional<SceneRenderer::Hit> pressed_;
    Vec3 dragPoint_ = Vec3::Zero();
};

/// Which integrator moves an object.
QString moverOf(const Scene& scene, int object);

} // namespace dtlab
