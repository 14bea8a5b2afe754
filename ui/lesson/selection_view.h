#pragma once

#include "ui/lesson/lesson_session.h"
#include "ui/style/theme.h"

#include <QWidget>

namespace dtlab {

/// The learner's selection table beside the usual advice. A row's name leads back to its trial.
QWidget* makeSelectionView(const Theme& theme, LessonSession& session);

} // namespace dtlab
