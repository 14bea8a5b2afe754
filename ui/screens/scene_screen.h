#pragma once

#include "ui/charts/chart_grid.h"
#include "ui/scene/scene_session.h"
#include "ui/screens/screen.h"

class QVBoxLayout;

namespace dtlab {

/// The 3D view over its charts, with the debug checklist beside them.
class SceneScreen : public Screen {
    Q_OBJECT

public:
    SceneScreen(const Kit& kit, SceneSession& session);

    Playback& playback() override { return session_.playback(); }
    std::optional<Figure> figure() const override;

private:
    QWidget* makePanel();
    QWidget* makeSwitch(const QString& name, bool Settings::* setting);
    void showVerdicts();

    Theme theme_;
    SceneSession& session_;
    ChartGrid* charts_;
    QVBoxLayout* cards_;
};

} // namespace dtlab
