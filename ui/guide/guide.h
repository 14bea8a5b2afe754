#pragma once

#include "ui/lesson/lesson_session.h"
#include "ui/text/kit.h"

#include <QWidget>

class QButtonGroup;
class QLineEdit;
class QMenu;

namespace dtlab {

/// The ways into the course: its outline, the symptoms, the glossary, the reference and a search.
class Guide : public QWidget {
    Q_OBJECT

public:
    Guide(Kit kit, LessonSession& session);

    void focusSearch();

signals:
    /// The learner is back in a lesson.
    void closed();
    void watchRequested(const std::string& fault, const std::string& check);

protected:
    void showEvent(QShowEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum Tab { Lessons, Symptoms, Glossary, Methods };

    QWidget* makeBar();
    QMenu* makeProgressMenu();
    void showPage();
    void openLesson(int lesson, std::optional<int> step);
    void askToExport();
    void askToForget(const QString& question, const std::function<void()>& forget);

    Kit kit_;
    LessonSession& session_;
    QButtonGroup* tabs_;
    QLineEdit* query_;
    QWidget* page_ = nullptr;
};

} // namespace dtlab
