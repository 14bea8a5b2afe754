#pragma once

#include "ui/scene/scene_pane.h"
#include "ui/scene/scene_session.h"
#include "ui/screens/screen.h"

class QButtonGroup;
class QStackedWidget;

namespace dtlab {

/// The 3D view over its meter and charts, with the checklist, the faults and the inspector beside them.
class SceneScreen : public Screen {
    Q_OBJECT

public:
    SceneScreen(const Kit& kit, SceneSession& session);

    Playback& playback() override { return session_.player().playback(); }
    std::optional<Figure> figure() const override;
    Result<Experiment> experiment() const override;

    void keepFigure(const Experiment& exported) override { session_.keepFigure(exported); }

private:
    enum Page { Checklist, Faults, Objects, Solver };

    QWidget* makePanel();
    void showPage(Page page);
    void showMode();

    Theme theme_;
    SceneSession& session_;
    ScenePane* pane_;
    QButtonGroup* tabs_;
    QStackedWidget* pages_;
    std::array<QWidget*, 4> made_{};
    bool wasMystery_ = false;
    bool wasEmpty_ = false;
};

} // namespace dtlab
