#pragma once

#include "ui/lesson/lesson_session.h"
#include "ui/style/theme.h"

#include <QWidget>

namespace dtlab {

/// The rows of the checklist that a step shows, and in a mystery the place to name the fault.
QWidget* makeStepChecks(const Theme& theme, LessonSession& session);

} // namespace dtlab
