#pragma once

#include "ui/lesson/lesson_session.h"
#include "ui/text/kit.h"

#include <QWidget>

class QLabel;

namespace dtlab {

/// The sliders, choices and rule of the present step. They wait while a question is open, because
/// a prediction is about the experiment as it was set.
class StepControls : public QWidget {
public:
    StepControls(Kit kit, LessonSession& session);

private:
    QString nameOf(const Control& control) const;
    QWidget* makeSlider(const Control& control, const QString& name);
    QWidget* makeChoice(const Control& control);
    QWidget* makeRule(const Control& control);
    void set(const std::string& name, const std::string& position);
    /// Typing that is still pending when the learner moves on belongs to no other step.
    bool isHere() const { return step_ == session_.stepKey(); }

    Kit kit_;
    LessonSession& session_;
    std::string step_;
    QLabel* problem_;
};

} // namespace dtlab
