#include "ui/lesson/lesson_watcher.h"

#include "lessons/files/user_files.h"
#include "lessons/model/verify.h"

#include <QDir>

#include <utility>

namespace dtlab {
namespace {

QStringList lessonFilesIn(const QString& folder)
{
    QStringList paths;
    for (const QFileInfo& file : QDir(folder).entryInfoList(lessonFiles(), QDir::Files))
        paths.append(file.filePath());
    return paths;
}

QByteArray contentsOf(const QString& folder)
{
    QByteArray all;
    for (const QString& path : lessonFilesIn(folder))
        all += path.toUtf8() + QByteArray::fromStdString(readTextFile(path).value_or(""));
    return all;
}

} // namespace

LessonWatcher::LessonWatcher(LessonSession& session) : session_(session)
{
    // An editor saves in several moves, often by putting a new file in place of the old.
    settle_.setSingleShot(true);
    settle_.setInterval(150);
    connect(&files_, &QFileSystemWatcher::fileChanged, &settle_, qOverload<>(&QTimer::start));
    connect(&files_, &QFileSystemWatcher::directoryChanged, &settle_, qOverload<>(&QTimer::start));
    connect(&settle_, &QTimer::timeout, this, &LessonWatcher::reload);
    connect(&session, &LessonSession::stepChanged, this, &LessonWatcher::followSession);
}

void LessonWatcher::followSession()
{
    const QString folder = session_.entry().isShipped() ? QString() : session_.entry().folder;
    if (std::exchange(folder_, folder) == folder)
        return;
    verifying_.cancel();
    setMistakes({});
    watchFiles();
    if (!folder_.isEmpty()) {
        contents_ = contentsOf(folder_);
        verifyLesson();
    }
}

void LessonWatcher::watchFiles()
{
    if (const QStringList old = files_.files() + files_.directories(); !old.isEmpty())
        files_.removePaths(old);
    if (!folder_.isEmpty())
        files_.addPaths(lessonFilesIn(folder_) << folder_);
}

void LessonWatcher::reload()
{
    watchFiles();
    if (folder_.isEmpty() || contentsOf(folder_) == contents_)
        return;
    contents_ = contentsOf(folder_);
    verifying_.cancel();
    const Result<Lesson> lesson = loadLesson(folder_);
    if (!lesson) {
        setMistakes({lesson.error()}); // The last version that loaded stays on show.
        return;
    }
    setMistakes({});
    session_.show(session_.entry(), *lesson, lesson->stepOrFirst(session_.step().id));
    verifyLesson();
}

void LessonWatcher::verifyLesson()
{
    verifying_.start([this, lesson = session_.lesson()](const Progress& progress) -> std::function<void()> {
        return [this, result = verify(lesson, progress)] {
            setMistakes(result ? result->failures : std::vector{result.error()});
        };
    });
}

void LessonWatcher::setMistakes(std::vector<Message> mistakes)
{
    mistakes_ = std::move(mistakes);
    emit mistakesChanged();
}

} // namespace dtlab
