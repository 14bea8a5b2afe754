#pragma once

#include "lessons/model/step_charts.h"
#include "lessons/talk/slide_text.h"
#include "lessons/talk/talk.h"

namespace dtlab {

/// A room sees the newest lines of a derivation, and its question in turn with them. Paper holds them all.
enum class Medium { Room, Paper };

/// A step's question, its choices, and once it is answered, the answer with its reason. `chosen` is the
/// room's vote.
std::vector<SlidePart> questionParts(const LessonStep& step, const Page& page, const StepState& state,
                                     const std::string& chosen, const Translator& translator);

/// What a slide shows of its step's text: the derivation or else a formula, the question with what leads up
/// to it, and the task. The lecturer says the rest. A slide's own text takes the place of the formula and the
/// lead-in.
std::vector<SlidePart> stepParts(const Slide& slide, const StepState& state, Medium medium,
                                 const std::string& chosen, const Translator& translator);

/// A text with a flaw is shown as it was typed.
SlideText ownTextOf(const Slide& slide, const Language& language);

} // namespace dtlab
