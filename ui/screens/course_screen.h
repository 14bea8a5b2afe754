#pragma once

#include "ui/lesson/lesson_session.h"
#include "ui/screens/screen.h"
#include "ui/stage/equation_stage.h"

class QHBoxLayout;
class QPushButton;
class QScrollArea;

namespace dtlab {

/// A lesson's text beside its live experiment.
class CourseScreen : public Screen {
    Q_OBJECT

public:
    CourseScreen(const Kit& kit, LessonSession& session);

    Playback& playback() override { return session_.stage().playback(); }
    std::optional<Figure> figure() const override;

signals:
    void labRequested(const dtlab::Experiment& experiment);

private:
    QWidget* makePanel();
    void showStep();
    void showControls();
    void showOutline();

    Kit kit_;
    LessonSession& session_;
    EquationStage* stage_;
    QScrollArea* scroller_;
    QPushButton* outline_;
    QPushButton* back_;
    QPushButton* next_;
    QHBoxLayout* dots_;
};

} // namespace dtlab
