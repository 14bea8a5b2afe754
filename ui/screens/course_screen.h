#pragma once

#include "ui/lesson/lesson_watcher.h"
#include "ui/screens/screen.h"
#include "ui/text/kit.h"

class QStackedWidget;

namespace dtlab {

class Guide;
class StepPane;

/// A lesson's text beside its live experiment, or in their place the guide to the course.
class CourseScreen : public Screen {
    Q_OBJECT

public:
    CourseScreen(Kit kit, LessonSession& session, const LessonWatcher& watcher);

    Playback& playback() override { return session_.playback(); }
    std::optional<Figure> figure() const override;
    Result<Experiment> experiment() const override;

    bool showsGuide() const;
    void showGuide();
    void showLesson();

signals:
    /// To open the step in the Lab or the Scene.
    void experimentRequested();
    void watchRequested(const std::string& fault, const std::string& check);

private:
    Kit kit_;
    LessonSession& session_;
    QStackedWidget* pages_;
    StepPane* pane_;
    Guide* guide_ = nullptr;
};

} // namespace dtlab
