#pragma once

#include "ui/lab/lab_session.h"
#include "ui/lesson/lesson_session.h"
#include "ui/lesson/lesson_watcher.h"
#include "ui/scene/scene_session.h"
#include "ui/screens/screen.h"
#include "ui/shell/file_menu.h"
#include "ui/shell/lectern.h"
#include "ui/shell/preferences.h"
#include "ui/shell/rescue.h"
#include "ui/shell/talk_desk.h"
#include "ui/text/kit.h"

#include <QMainWindow>

class QStackedWidget;

namespace dtlab {

class CourseScreen;
class TopBar;

/// Owns the sessions, and shows one at a time. A screen is made when it is first needed,
/// and made anew when the language or the theme changes; its session lives on.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    enum Tab { Course, Lab, SceneTab, TalkTab };

    MainWindow(Preferences& preferences, Theme theme);
    ~MainWindow() override;

    /// By its id or its folder. With neither, resumes the course.
    Result<void> openLesson(const std::string& name);
    /// In the Lab or on the Scene screen, as it suits.
    Result<void> openExperiment(const Experiment& experiment, const QString& path = {});
    Result<void> openFile(const QString& path);
    Result<void> openLog(const QString& path);
    /// Asks about any work that a crash has left behind.
    void offerLostWork();
    /// From the start, at real time.
    void play();

    /// By the id of a built-in one, or a path.
    Result<void> presentTalk(const std::string& name);

    Tab tab() const { return tab_.value_or(Course); }
    void showTab(Tab tab);
    /// It is made if it has not been.
    Screen& screenOf(Tab tab);
    Screen* currentScreen() const;
    /// Once its screen has been made.
    const LessonSession& course() const { return *course_; }
    Lectern& lectern() { return lectern_; }
    const Typesetter& typesetter() const { return typesetter_; }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    Result<void> openScene(const std::function<Result<void>(SceneSession&)>& open);
    Result<void> openInCourse(const std::string& name);
    CourseScreen* courseScreen() const;
    void rebuild();
    Screen* makeScreen(Tab tab);
    FileActions fileActions();
    void restyle();
    Result<Lectern::Programme> shownAsTalk();
    WorkKind kindOfWork() const;
    Result<void> saveExperiment(const QString& path);
    void exportFigure(int chart);
    Result<void> newLesson(const QString& folder);
    void watch(const std::string& fault, const std::string& check);
    void showTitle();
    /// Null for the course, and before the tab's first use.
    AnyDocument* documentOf(std::optional<Tab> tab);
    void follow(const AnyDocument& document);
    std::vector<Work> workAtRisk();

    Preferences& preferences_;
    Typesetter typesetter_;
    Theme theme_; ///< As chosen, before the text size.
    Kit kit_;
    Lectern lectern_;
    RecordFile record_;
    std::unique_ptr<LessonSession> course_;
    std::unique_ptr<LessonWatcher> watcher_;
    std::unique_ptr<LabSession> lab_;
    std::unique_ptr<SceneSession> scene_;
    TalkDesk talk_{*this};
    std::array<Screen*, 4> screens_{};
    std::optional<Tab> tab_;
    TopBar* bar_ = nullptr;
    QStackedWidget* stack_ = nullptr;
    Rescue rescue_;
};

} // namespace dtlab
