#pragma once

#include "ui/export/figure.h"
#include "ui/lesson/lesson_session.h"
#include "ui/text/kit.h"

#include <QWidget>

namespace dtlab {

class EquationStage;
class SceneStage;

/// Whatever the present step shows beside its text: equations, a scene or the selection table, with its
/// controls.
class StepStage : public QWidget {
    Q_OBJECT

public:
    /// A lecture's stage leaves out what only helps a reader with a mouse.
    StepStage(Kit kit, LessonSession& session, bool forLecture = false);

    /// Nothing until the first run has finished.
    std::optional<Figure> figure() const;

signals:
    void exportRequested(int chart);

private:
    void showStep();
    Kit denseKit() const;
    QWidget* makeScene();

    Kit kit_;
    LessonSession& session_;
    bool forLecture_;
    EquationStage* equations_; ///< It stays, so that one chart gives way to the next without a blink.
    SceneStage* scene_ = nullptr;
    QWidget* other_ = nullptr; ///< That scene, or the table.
};

} // namespace dtlab
