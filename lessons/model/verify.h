#pragma once

#include "lessons/model/lesson.h"

namespace dtlab {

struct Verification {
    int claims = 0;
    int predictions = 0;
    int tasks = 0;
    std::vector<Message> failures;
};

/// Runs every step and tests what the lesson says:
/// - each claim holds at the start, and along the whole travel of each slider;
/// - each prediction has exactly one right answer;
/// - each task is unsolved at the start, and solved by its solution, which the sliders can reach.
/// It fails only where something cannot be measured at all.
Result<Verification> verify(const Lesson& lesson);

} // namespace dtlab
