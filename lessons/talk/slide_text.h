#pragma once

#include "core/base/result.h"
#include "core/language/compiler.h"

#include <optional>

namespace dtlab {

/// One piece of a slide's words. The room, the PDF and the web page all show a list of these.
struct SlidePart {
    /// A Question's card holds the Choices and the Answer after it, and a Task's its Goals.
    enum class Kind { Text, Line, Question, Choice, Answer, Task, Goal };
    enum class Mark { Open, Voted, Right, Wrong };

    Kind kind = Kind::Text;
    std::string markdown;
    std::optional<Values> values; ///< For a lesson's {{measurements}}. A lecturer's own text has none.
    Mark mark = Mark::Open;
    bool isShown = true;     ///< One that is not keeps its room, so that nothing jumps when it comes.
    bool mayGiveWay = false; ///< It is left out where the rest would otherwise be too small.
    std::string id;          ///< Of a Choice.
    std::string reason;      ///< Of a Choice: why it is right or wrong.
};

/// A lecturer's own text: Markdown with TeX, parted by lines of three colons and one of these: pause, run,
/// question, choice, choice right, answer.
struct SlideText {
    struct Piece {
        SlidePart part;
        int press = 0;       ///< It appears at this press of the clicker.
        int answerPress = 0; ///< Of a Choice: the press that judges it.
    };

    std::vector<Piece> pieces;
    int presses = 0;
    std::vector<int> answerPresses;
    /// The slide's experiment waits until this many presses have been made: up to "::: run", or else up to
    /// the first answer. With neither, it runs from the start.
    std::optional<int> pressesBeforeRun;

    /// After this many presses. `votes` are the ids of the choices that the room has made.
    std::vector<SlidePart> partsAfter(int pressed, const std::vector<std::string>& votes = {}) const;
};

/// Why a choice that the room has voted for is wrong, to stand with the answer.
SlidePart reasonAgainst(const SlidePart& choice);

Result<SlideText> parseSlideText(const std::string& text);

} // namespace dtlab
