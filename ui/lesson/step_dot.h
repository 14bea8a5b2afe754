#pragma once

#include "ui/lesson/lesson_session.h"
#include "ui/style/theme.h"

#include <QAbstractButton>

namespace dtlab {

/// A dot that stands for one step of the lesson, and goes there. It is filled once the step is done.
class StepDot : public QAbstractButton {
public:
    StepDot(Theme theme, LessonSession& session, int step);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Theme theme_;
    LessonSession& session_;
    int step_;
};

} // namespace dtlab
