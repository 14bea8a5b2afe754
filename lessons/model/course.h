#pragma once

#include "lessons/model/lesson.h"

namespace dtlab {

/// A lesson that ships inside the program.
struct CourseEntry {
    std::string id;
    QString folder;
    Message title;
    Message summary;
};

/// In order. Only titles are read, so this is quick.
std::vector<CourseEntry> course();
Result<CourseEntry> courseEntry(const std::string& id);

} // namespace dtlab
