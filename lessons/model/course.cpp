#include "lessons/model/course.h"

#include "core/base/text.h"
#include "core/catalogue/catalogue.h"
#include "core/files/reader.h"
#include "lessons/files/user_files.h"
#include "lessons/model/prose.h"

#include <QDir>

#include <algorithm>
#include <map>
#include <mutex>

namespace dtlab {
namespace {

/// Only the titles, so that the first window is not kept waiting.
std::vector<CourseEntry> readCourse()
{
    const QDir top(":/course");
    const Node parts = readTomlFile(top.filePath("parts.toml")).value();
    std::vector<CourseEntry> entries;
    for (const QString& name : top.entryList(QDir::Dirs, QDir::Name)) {
        const QString folder = top.filePath(name);
        std::map<Language, Prose> openings;
        for (const Language& language : languages()) {
            const std::string file = proseFile(language);
            if (const Result<std::string> text = readTextFile(folder + '/' + file.c_str()))
                openings[language] = parseProse(text->substr(0, text->find("\n## ")), file).value();
        }
        CourseEntry& entry = entries.emplace_back(CourseEntry{
            name.section('-', 1).toStdString(), folder,
            inEachLanguage([&](const Language& language) { return openings[language].title; }),
            inEachLanguage([&](const Language& language) { return openings[language].summary; })});
        if (const auto part = std::ranges::find(parts.items, entry.id, &Node::key); part != parts.items.end())
            entry.part = Reader().words(*part);
    }
    return entries;
}

} // namespace

const std::vector<CourseEntry>& course()
{
    static const std::vector<CourseEntry> entries = readCourse();
    return entries;
}

std::optional<int> placeInCourse(const std::string& id)
{
    const auto found = std::ranges::find(course(), id, &CourseEntry::id);
    return found == course().end() ? std::nullopt : std::optional(static_cast<int>(found - course().begin()));
}

const Lesson& shippedLesson(int index)
{
    static std::mutex mutex;
    static std::map<int, Lesson> loaded;
    const std::scoped_lock lock(mutex);
    if (!loaded.contains(index))
        loaded[index] = loadLesson(course()[index].folder).value();
    return loaded[index];
}

Result<CourseEntry> courseEntry(const std::string& id)
{
    const auto found = std::ranges::find(course(), lowerCase(id), &CourseEntry::id);
    if (found == course().end())
        return failure(withSuggestion(phrase("There is no lesson “%1”.").arg(id), id, idsOf(course())));
    return *found;
}

Result<CourseEntry> lessonNamed(const std::string& name)
{
    const QFileInfo path(QString::fromStdString(name));
    if (isLessonPath(path.filePath()))
        return CourseEntry{.folder = path.isDir() ? path.filePath() : path.path()};
    if (name.find_first_of("/\\") != std::string::npos || (path.isDir() && !courseEntry(name)))
        return failure((path.isDir() ? phrase("This folder has no lesson.toml.")
                                     : phrase("There is no such lesson folder."))
                           .at({name}));
    return courseEntry(name);
}

Result<std::vector<CourseEntry>> lessonsNamed(const std::string& name)
{
    if (lowerCase(name) == "all")
        return course();
    return lessonNamed(name).map([](const CourseEntry& entry) { return std::vector{entry}; });
}

bool isLessonPath(const QString& path)
{
    const QFileInfo info(path);
    const bool isPart = lessonFiles().contains(info.fileName());
    return !path.isEmpty() && (info.isDir() || isPart) &&
           QFileInfo(QDir(info.isDir() ? path : info.path()), "lesson.toml").isFile();
}

} // namespace dtlab
