#pragma once

#include "lessons/model/lesson.h"

namespace dtlab {

/// Makes a folder with a small, true lesson around the experiment, for its author to build on.
/// A folder that holds anything already is refused.
Result<void> createLesson(const QString& folder, const Experiment& experiment, const Translator& translator);

} // namespace dtlab
