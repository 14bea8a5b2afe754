#pragma once

#include "lessons/files/user_files.h"
#include "lessons/model/course.h"
#include "tests/support/experiments.h"

namespace dtlab {

inline Lesson courseLesson(const std::string& id)
{
    return must(loadLesson(must(courseEntry(id)).folder));
}

/// Writes a lesson's plan and its English text, and returns the folder.
inline QString writeLesson(const QString& folder, const QString& plan, const QString& text)
{
    must(makeFolder(folder));
    must(writeFile(folder + "/lesson.toml", plan.toUtf8()));
    must(writeFile(folder + "/en.md", text.toUtf8()));
    return folder;
}

} // namespace dtlab
