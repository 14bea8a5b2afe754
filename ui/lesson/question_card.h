#pragma once

#include "ui/lesson/step_card.h"

namespace dtlab {

/// A step's prediction: the question, the ways to answer it, and then the verdict with its reason.
QWidget* makeQuestionCard(Kit kit, LessonSession& session);

} // namespace dtlab
