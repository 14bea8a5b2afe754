#pragma once

#include "lessons/model/lesson.h"

namespace dtlab {

/// A lesson of one step, which shows the experiment under its title, with its equations if they are short.
/// The step, and the first parameters of typed equations, get sliders.
Result<Lesson> lessonAround(const Experiment& experiment);

/// The range of a slider for the step. Nothing unless one number is the step of every curve.
std::optional<Range> stepSliderFor(const Experiment& experiment);

} // namespace dtlab
