#pragma once

#include "ui/scene/scene_session.h"
#include "ui/style/theme.h"

#include <QWidget>

class QVBoxLayout;

namespace dtlab {

/// The head of the checklist: whether the scene on show is itself sound. If not, it says what goes wrong,
/// when, why, and what cures it.
class VerdictCard : public QWidget {
public:
    VerdictCard(Theme theme, SceneSession& session);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void showVerdict();
    void addFinding(QVBoxLayout* column, const SceneFinding& finding);

    Theme theme_;
    SceneSession& session_;
    QVBoxLayout* holder_;
};

} // namespace dtlab
