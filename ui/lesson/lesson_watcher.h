#pragma once

#include "ui/lesson/lesson_session.h"

#include <QFileSystemWatcher>

namespace dtlab {

/// For whoever is writing a lesson: reloads its folder on each save, and verifies it in the background.
class LessonWatcher : public QObject {
    Q_OBJECT

public:
    explicit LessonWatcher(LessonSession& session);

    /// Why the files do not load, or what in them is false.
    const std::vector<Message>& mistakes() const { return mistakes_; }

signals:
    void mistakesChanged();

private:
    void followSession();
    void watchFiles();
    void reload();
    void verifyLesson();
    void setMistakes(std::vector<Message> mistakes);

    LessonSession& session_;
    QString folder_; ///< Empty while a lesson of the course is open.
    QFileSystemWatcher files_;
    QTimer settle_;
    QByteArray contents_;
    std::vector<Message> mistakes_;
    BackgroundJob verifying_;
};

} // namespace dtlab
