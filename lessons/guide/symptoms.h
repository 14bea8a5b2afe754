#pragma once

#include "lessons/model/lesson.h"

namespace dtlab {

struct Cause {
    Message name;
    Message advice;
    std::string fault; ///< Empty where it is no bug.
    std::vector<std::string> checks;
    std::vector<std::string> lessons;
};

/// What is going wrong. The pictures are the steps of a lesson, so that `verify` can prove that each shows
/// its symptom.
struct Symptoms {
    Lesson pictures;
    std::map<std::string, std::vector<Cause>> causes; ///< By the id of the step, likeliest first.
};

const Symptoms& symptoms();

} // namespace dtlab
