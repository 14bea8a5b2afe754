#pragma once

#include "ui/charts/chart_grid.h"
#include "ui/scene/scene_session.h"

class QVBoxLayout;

namespace dtlab {

class SceneView;

/// A SceneSession on show: the 3D view, beside the correct world if it has faults, over its charts and the
/// transport.
class ScenePane : public QWidget {
    Q_OBJECT

public:
    struct Parts {
        bool meter = true;
        bool charts = true;
        bool hints = true;         ///< What the mouse can do.
        QWidget* beside = nullptr; ///< To the right of the view and the charts.
    };

    ScenePane(const Kit& kit, SceneSession& session, Parts parts);

    ChartGrid& charts() { return *charts_; }
    /// Between the charts and the transport.
    QVBoxLayout& controls() { return *controls_; }
    void setArranging(bool arranging);

private:
    std::array<SceneView*, 2> views_;
    ChartGrid* charts_;
    QVBoxLayout* controls_;
};

} // namespace dtlab
