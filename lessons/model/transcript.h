#pragma once

#include "lessons/model/lesson.h"

namespace dtlab {

/// A piece of a step as it reads on paper, where nothing can be clicked.
struct Passage {
    Block::Kind kind = Block::Kind::Text; ///< One that stands by itself. Line stands for a whole derivation.
    std::string markdown;                 ///< Of a Source, its name.
    Values values;
};

/// How much of what a learner is to find out is given away.
enum class Reveal { Nothing, Answers, Solutions };

/// With nothing revealed, it leaves out all that the window would hide until the question is answered or the
/// task solved, but for the task itself.
Result<std::vector<Passage>> transcriptOf(const LessonStep& step, const Page& page, Reveal reveal,
                                          const Translator& translator, const Progress& progress = {});

/// Where the controls stand in a transcript: at the solution, if that is shown. A question is still about
/// their starts.
Inputs transcribedInputs(const LessonStep& step, Reveal reveal);

} // namespace dtlab
