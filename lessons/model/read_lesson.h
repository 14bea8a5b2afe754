#pragma once

#include "lessons/model/lesson.h"

namespace dtlab {

/// The keys of `lesson.toml`: a lesson without its text.
Result<Lesson> readLesson(const Node& file);

} // namespace dtlab
