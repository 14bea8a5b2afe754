#pragma once

#include "lessons/model/course.h"

#include <memory>

namespace dtlab {

/// One step of a lesson, or an experiment made into one.
struct Slide {
    CourseEntry entry;
    std::shared_ptr<const Lesson> lesson;
    int step = 0;
    Message notes; ///< For the lecturer's eyes.
};

using Talk = std::vector<Slide>;

Talk talkOf(const CourseEntry& entry, const Lesson& lesson);
Result<Talk> talkOf(const Experiment& experiment, double speed = 1);

/// Reads the keys of an experiment from a file that a talk names.
using KeysReader = std::function<Result<Node>(const QString& path)>;

/// By the id of a built-in one, or the path of a file. What it names is found beside that file.
Result<Talk> loadTalk(const std::string& name, const KeysReader& readKeys);
bool isTalkFile(const QString& path);

// Each makes the file if there is none, and leaves what it holds as it was written.
Result<void> addToTalk(const QString& path, const CourseEntry& lesson, const std::string& step);
Result<void> addToTalk(const QString& path, const Experiment& experiment);

} // namespace dtlab
