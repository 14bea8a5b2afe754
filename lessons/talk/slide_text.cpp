#include "lessons/talk/slide_text.h"

#include "core/base/text.h"
#include "lessons/model/prose.h"
#include "lessons/model/question.h"

#include <algorithm>

namespace dtlab {
namespace {

using PartKind = SlidePart::Kind;

class SlideTextParser {
public:
    Result<SlideText> parse(const std::string& text)
    {
        start(PartKind::Text);
        bool inCode = false;
        for (const std::string& typed : split(text, '\n')) {
            const std::string line(trimmed(withPlainSigns(std::string(trimmed(typed)))));
            inCode = inCode != line.starts_with("```");
            if (inCode || !line.starts_with(":::"))
                text_.pieces.back().part.markdown += typed + '\n';
            else if (const Result<void> opened = open(lowerCase(trimmed(line.substr(3)))); !opened)
                return failure(opened.error());
        }
        return endQuestion().map([this] {
            finishPieces();
            return text_;
        });
    }

private:
    Result<void> open(const std::string& words)
    {
        if (words == "run") // The curves come at the next presses, and the text that follows after them.
            return endQuestion().map([this] {
                text_.pressesBeforeRun = text_.presses;
                ++text_.presses;
                start(PartKind::Text);
            });
        if (words.empty() || words == "pause" || words == "question")
            return endQuestion().map([&] {
                text_.presses += words == "pause" ? 1 : 0;
                question_ = words == "question" ? std::optional(text_.pieces.size()) : std::nullopt;
                start(question_ ? PartKind::Question : PartKind::Text);
            });
        const std::vector<std::string> known{"pause", "run", "question", "choice", "choice right", "answer"};
        if (std::ranges::count(known, words) == 0)
            return failure(withSuggestion(phrase("There is no block “%1”.").arg(words), words, known));
        if (!question_ || text_.pieces.back().part.kind == PartKind::Answer)
            return failure(
                phrase("“::: %1” belongs after “::: question”, and before its answer.").arg(words));
        start(words == "answer" ? PartKind::Answer : PartKind::Choice);
        if (words == "choice right")
            text_.pieces.back().part.mark = SlidePart::Mark::Right;
        return {};
    }

    void start(PartKind kind) { text_.pieces.push_back({{.kind = kind}, text_.presses}); }

    /// Its answer takes a press of its own. A question with neither choices nor an answer is one to discuss.
    Result<void> endQuestion()
    {
        const std::span<SlideText::Piece> rest =
            std::span(text_.pieces).subspan(question_ ? *question_ + 1 : text_.pieces.size());
        question_.reset();
        if (rest.empty())
            return {};
        const bool hasRight = std::ranges::any_of(
            rest, [](const SlideText::Piece& piece) { return piece.part.mark == SlidePart::Mark::Right; });
        if (!hasRight && rest.back().part.kind != PartKind::Answer)
            return failure(phrase("This question has no answer. Write “::: choice right” or “::: answer”."));
        text_.answerPresses.push_back(++text_.presses);
        std::string reasons;
        for (int letter = 0; SlideText::Piece & piece : rest) {
            SlidePart& part = piece.part;
            piece.answerPress = text_.presses;
            if (part.kind != PartKind::Choice)
                continue;
            std::tie(part.markdown, part.reason) = partsOfChoice({.text = part.markdown});
            part.markdown = lettered(letter++, part.markdown);
            part.id = std::to_string(&piece - text_.pieces.data());
            reasons += part.mark == SlidePart::Mark::Right ? part.reason + "\n\n" : "";
            part.mark = hasRight && part.mark != SlidePart::Mark::Right ? SlidePart::Mark::Wrong : part.mark;
        }
        if (rest.back().part.kind != PartKind::Answer)
            start(PartKind::Answer);
        text_.pieces.back().part.markdown.insert(0, reasons);
        text_.pieces.back().press = text_.presses;
        return {};
    }

    void finishPieces()
    {
        std::erase_if(text_.pieces, [](const SlideText::Piece& piece) {
            return piece.part.kind != PartKind::Question && trimmed(piece.part.markdown).empty();
        });
        if (!text_.pressesBeforeRun && !text_.answerPresses.empty())
            text_.pressesBeforeRun = text_.answerPresses.front() - 1;
        // No press is spent on a pause with nothing after it.
        text_.presses = 0;
        for (const SlideText::Piece& piece : text_.pieces)
            text_.presses =
                std::max({text_.presses, piece.press, piece.answerPress, text_.pressesBeforeRun.value_or(0)});
    }

    SlideText text_;
    std::optional<std::size_t> question_; ///< The piece of the one that is open.
};

} // namespace

std::vector<SlidePart> SlideText::partsAfter(int pressed, const std::vector<std::string>& votes) const
{
    using enum SlidePart::Mark;
    std::vector<SlidePart> parts;
    std::vector<SlidePart> against; // Why the vote is wrong. It goes after the last choice.
    for (const Piece& piece : pieces) {
        if (piece.part.kind != PartKind::Choice)
            std::ranges::copy(std::exchange(against, {}), std::back_inserter(parts));
        SlidePart& part = parts.emplace_back(piece.part);
        part.isShown = piece.press <= pressed;
        const bool isVoted = std::ranges::count(votes, part.id) > 0;
        if (pressed < piece.answerPress || part.mark == Open || (part.mark == Wrong && !isVoted))
            part.mark = isVoted ? Voted : Open;
        if (part.mark == Wrong && !trimmed(part.reason).empty())
            against.push_back(reasonAgainst(part));
    }
    std::ranges::copy(against, std::back_inserter(parts));
    return parts;
}

SlidePart reasonAgainst(const SlidePart& choice)
{
    const std::string letter = choice.markdown.substr(0, choice.markdown.find("\u2002"));
    return {PartKind::Answer, "✗ " + letter + "\u2002" + std::string(trimmed(choice.reason)), choice.values};
}

Result<SlideText> parseSlideText(const std::string& text)
{
    return SlideTextParser().parse(text);
}

} // namespace dtlab
