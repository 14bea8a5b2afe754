#pragma once

#include "lessons/progress/record.h"
#include "ui/style/theme.h"

class QWidget;

namespace dtlab {

/// Opens a lesson of the course by its place; at a step, or with none where it was left.
using OpenLesson = std::function<void(int lesson, std::optional<int> step)>;

using OpenFolder = std::function<void(const std::string& folder)>;

/// The lessons that have been opened from folders, the parts of the course with theirs, and how far the
/// learner has got in each.
QWidget* makeOutlinePage(const Theme& theme, const Record& record, const OpenLesson& open,
                         const OpenFolder& openOwn);

/// As in "4  Semi-implicit Euler".
QString numberedTitle(int lesson);

} // namespace dtlab
