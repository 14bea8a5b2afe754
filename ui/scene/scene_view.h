#pragma once

#include "ui/scene/moving_resolution.h"
#include "ui/scene/render/scene_renderer.h"
#include "ui/scene/scene_session.h"

#include <QWidget>

namespace dtlab {

/// The 3D view of one world. Dragging the background or the arrow keys orbit, the wheel or + and - zoom,
/// a click or N picks the object to follow, with Shift to compare, and dragging it or Ctrl with the arrow
/// keys moves it.
class SceneView : public QWidget {
    Q_OBJECT

public:
    /// Of the player's world with this index.
    SceneView(const Theme& theme, SceneSession& session, std::size_t world);

    /// While arranging, dragging an object changes where it starts, and a click pins a point of the chosen
    /// cloth.
    void setArranging(bool arranging);
    /// With as few words over the scene as can be, and no hint of what the mouse and the keys do.
    void setTerse(bool terse) { terse_ = terse; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;

private:
    /// The first, while the player has fewer worlds and this view is hidden.
    std::size_t shown() const { return world_ < player_.worldCount() ? world_ : 0; }
    const SceneRun& run() const { return player_.run(shown()); }
    /// The cloth or rope whose points can be pinned by a click; null if there is none.
    const Cloth* pinnable() const;
    std::optional<int> pointAt(QPointF pixel) const;
    bool isFlat() const { return player_.view().flat.value_or(false); }
    std::optional<SceneRenderer::Hit> hitAt(QPointF pixel) const;
    void click(const std::optional<SceneRenderer::Hit>& hit, const QMouseEvent& event);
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
    std::size_t world_;
    bool arranging_ = false;

    bool terse_ = false;
    SceneRenderer renderer_;
    MovingResolution resolution_;
    QImage image_;
    SceneRenderer::Quality quality_ = SceneRenderer::Quality::Moving;
    QTimer settle_;
    QPointF pressedAt_;
    QPointF dragFrom_;
    bool dragged_ = false;
    std::optional<SceneRenderer::Hit> pressed_;
    Vec3 dragPoint_ = Vec3::Zero();
    std::optional<int> aimedAt_; ///< The point under the mouse.
};

} // namespace dtlab
