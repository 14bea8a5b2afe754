#pragma once

#include "ui/charts/chart_grid.h"
#include "ui/scene/scene_session.h"

class QGridLayout;
class QVBoxLayout;

namespace dtlab {

class SceneView;

/// A SceneSession on show: a 3D view of each of its worlds, over its charts and the transport. Or else its
/// microscope.
class ScenePane : public QWidget {
    Q_OBJECT

public:
    struct Parts {
        bool meter = true;
        bool charts = true;
        bool hints = true;         ///< What the mouse can do.
        QWidget* beside = nullptr; ///< To the right of the view and the charts.
        QWidget* before = nullptr; ///< To their left. It is wide, so the views stand one above the other.
    };

    ScenePane(const Kit& kit, SceneSession& session, Parts parts);

    ChartGrid& charts() { return *charts_; }
    /// Between the charts and the transport.
    QVBoxLayout& controls() { return *controls_; }
    void setArranging(bool arranging);

private:
    void showWorlds(const Theme& theme, SceneSession& session);
    void addMicroscope(const Kit& kit, SceneSession& session, QWidget* running, QWidget* transport);

    std::vector<SceneView*> views_; ///< As many as have ever been needed.
    bool terse_ = false;
    QWidget* stage_;
    QWidget* microscope_ = nullptr;
    QWidget* strides_ = nullptr;
    QGridLayout* grid_;
    bool arranging_ = false;
    ChartGrid* charts_;
    QVBoxLayout* controls_;
    bool stacksViews_;
};

} // namespace dtlab
