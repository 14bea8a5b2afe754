#pragma once

#include "lessons/model/lesson.h"

#include <QString>

#include <vector>

namespace dtlab {

/// A lesson, before it is loaded.
struct CourseEntry {
    std::string id; ///< Empty for one in a user's folder.
    QString folder;
    Message title;
    Message summary;
    Message part; ///< The title of the part of the course that starts here, if one does.

    bool isShipped() const { return !id.empty(); }
};

/// The lessons inside the program, in order.
const std::vector<CourseEntry>& course();

/// Nothing for a lesson that is not in course().
std::optional<int> placeInCourse(const std::string& id);

/// By its place in course(). Each is loaded once, by whichever thread asks first.
const Lesson& shippedLesson(int index);

Result<CourseEntry> courseEntry(const std::string& id);

/// By its id, or by the path of its folder or of a file in it.
Result<CourseEntry> lessonNamed(const std::string& name);
/// Likewise, or "all" for the whole course.
Result<std::vector<CourseEntry>> lessonsNamed(const std::string& name);

/// Whether this is a lesson's folder, or one of its files.
bool isLessonPath(const QString& path);

} // namespace dtlab
