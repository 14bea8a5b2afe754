#pragma once

#include "core/base/result.h"

#include <QString>

namespace dtlab {

/// Writes a lesson into another folder without its solutions: those of its tasks and of its code, the text
/// that follows a task, the explanations of its choices, and all comments. What students hand in from the
/// copy is marked with the original.
Result<void> saveStudentsCopy(const QString& lesson, const QString& folder);

} // namespace dtlab
