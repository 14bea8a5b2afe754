#pragma once

#include "ui/scene/scene_renderer.h"
#include "ui/scene/scene_session.h"

#include <QWidget>

namespace dtlab {

/// The 3D view. Dragging or the arrow keys orbit, the wheel or + and - zoom, and a click picks the object to
/// follow.
class SceneView : public QWidget {
public:
    SceneView(const Theme& theme, SceneSession& session);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void orbit(double across, double up);
    void zoom(double factor);
    void changed();
    void paintSleepers(QPainter& painter, const Camera& camera) const;
    void paintCaptions(QPainter& painter) const;

    Theme theme_;
    SceneSession& session_;
    SceneRenderer renderer_;
    QImage image_;
    SceneRenderer::Quality quality_ = SceneRenderer::Quality::Moving;
    QTimer settle_;
    QPointF dragFrom_;
    bool dragged_ = false;
};

} // namespace dtlab
