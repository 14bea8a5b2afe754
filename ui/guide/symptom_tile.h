#pragma once

#include "core/scenes/scene_run.h"
#include "lessons/model/lesson.h"
#include "ui/scene/render/scene_renderer.h"

#include <QAbstractButton>
#include <QElapsedTimer>
#include <QTimer>

namespace dtlab {

/// A symptom's name under a scene that shows it, over and over while it is in sight.
class SymptomTile : public QAbstractButton {
public:
    SymptomTile(const Theme& theme, const LessonStep& picture, const QString& name);

protected:
    void paintEvent(QPaintEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void catchUp();

    Theme theme_;
    SceneSubject subject_;
    double speed_;
    SceneRun start_;
    SceneRun run_;
    View view_;
    SceneRenderer renderer_;
    QTimer frames_;
    QElapsedTimer clock_;
};

} // namespace dtlab
