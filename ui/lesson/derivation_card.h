#pragma once

#include "ui/lesson/step_card.h"

namespace dtlab {

/// The lines of the present step from `first` up to `end`, counted from 0, which unfold one at a time.
QWidget* makeDerivationCard(Kit kit, LessonSession& session, int first, int end);

} // namespace dtlab
