#include "lessons/talk/step_parts.h"

#include "core/base/text.h"

#include <QRegularExpression>

#include <algorithm>

namespace dtlab {
namespace {

constexpr const char* displayedFormula = R"(\$\$[^$]+\$\$)";

/// The plain text of a page, before its question and after it.
std::pair<QString, QString> textAroundQuestion(const Page& page)
{
    std::pair<QString, QString> text;
    for (bool isAsked = false; const Block& block : page.blocks) {
        isAsked = isAsked || block.kind == Block::Kind::Question;
        if (block.kind == Block::Kind::Text)
            (isAsked ? text.second : text.first) += "\n\n" + QString::fromStdString(block.text);
    }
    return text;
}

std::string firstFormulaIn(const QString& text)
{
    return QRegularExpression(displayedFormula).match(text).captured().toStdString();
}

/// Counted from the end where `index` is negative.
std::string paragraphOf(const QString& text, int index)
{
    return text.trimmed().section(QRegularExpression(R"(\n\s*\n)"), index, index).trimmed().toStdString();
}

void addLines(const Page& page, const StepState& state, Medium medium, int first, int end,
              std::vector<SlidePart>& parts)
{
    constexpr int mostInRoom = 2;
    const std::vector<Block> lines = page.blocksOf(Block::Kind::Line);
    for (int index = first; index < std::min(end, state.lines); ++index)
        if (medium == Medium::Paper || index >= state.lines - mostInRoom)
            parts.push_back({.kind = SlidePart::Kind::Line,
                             .markdown = lines[index].text,
                             .values = state.measured,
                             .mayGiveWay = medium == Medium::Room && index + 1 < state.lines});
}

void addTask(const Task& task, const Page& page, const Values& measured, std::vector<SlidePart>& parts)
{
    parts.push_back({SlidePart::Kind::Task, page.blocksOf(Block::Kind::Task).front().text, measured});
    const std::vector<Block> texts = page.blocksOf(Block::Kind::Goal);
    for (const Condition& goal : task.goals)
        parts.push_back({SlidePart::Kind::Goal, std::ranges::find(texts, goal.name, &Block::argument)->text,
                         measured,
                         allHold({goal}, measured) ? SlidePart::Mark::Right : SlidePart::Mark::Open});
}

} // namespace

std::vector<SlidePart> questionParts(const LessonStep& step, const Page& page, const StepState& state,
                                     const std::string& chosen, const Translator& translator)
{
    using enum SlidePart::Mark;
    if (!step.question)
        return {};
    std::vector<SlidePart> parts{
        {SlidePart::Kind::Question, page.blocksOf(Block::Kind::Question).front().text, state.atStart}};
    const bool isJudged = state.isAnswered && !state.atStart.empty();
    std::string answer;
    if (std::holds_alternative<MultipleChoice>(step.question->kind)) {
        const std::string right = isJudged ? step.question->rightChoice(state.atStart) : "";
        for (int letter = 0; const Block& choice : page.blocksOf(Block::Kind::Choice)) {
            const auto [wording, reason] = partsOfChoice(choice);
            const auto mark = choice.argument == right    ? Right
                              : choice.argument != chosen ? Open
                              : isJudged                  ? Wrong
                                                          : Voted;
            parts.push_back({.kind = SlidePart::Kind::Choice,
                             .markdown = lettered(letter++, wording),
                             .values = state.atStart,
                             .mark = mark,
                             .mayGiveWay = isJudged && mark == Open,
                             .id = choice.argument,
                             .reason = reason});
            answer = mark == Right ? reason : answer;
        }
    } else if (isJudged) {
        answer = std::visit(
            [&](const auto& kind) { return kind.transcript({page, state.atStart, true, translator}); },
            step.question->kind);
    }
    if (const auto wrong = std::ranges::find(parts, Wrong, &SlidePart::mark);
        wrong != parts.end() && !trimmed(wrong->reason).empty()) {
        parts.push_back(reasonAgainst(*wrong));
        parts.back().mayGiveWay = true;
    }
    if (isJudged)
        parts.push_back({SlidePart::Kind::Answer, answer, state.atStart});
    return parts;
}

std::vector<SlidePart> stepParts(const Slide& slide, const StepState& state, Medium medium,
                                 const std::string& chosen, const Translator& translator)
{
    if (!slide.lesson)
        return {};
    const LessonStep& step = slide.lesson->steps[slide.step];
    const Page& page = slide.lesson->page(slide.step, translator.language);
    auto [before, after] = textAroundQuestion(page);
    const int linesBefore = page.linesBefore(Block::Kind::Question);
    std::vector<SlidePart> parts;

    const std::string formula = firstFormulaIn(state.isAnswered ? before + after : before);
    if (page.lineCount() == 0 && slide.text.empty() && !formula.empty())
        parts.push_back(
            {.markdown = formula, .values = state.measured, .mayGiveWay = step.question && state.isAnswered});
    addLines(page, state, medium, 0, linesBefore, parts);

    // In a room, the question waits for the lines before it, and makes way for those after it.
    if (step.question &&
        (medium == Medium::Paper || (state.lines >= linesBefore && state.lines <= linesBefore + 1))) {
        for (SlidePart& earlier : parts)
            earlier.mayGiveWay = earlier.mayGiveWay || (medium == Medium::Room && state.isAnswered);
        const std::string leadIn = paragraphOf(before.remove(QRegularExpression(displayedFormula)), -1);
        if (slide.text.empty() && !leadIn.empty() && (medium == Medium::Paper || !state.isAnswered))
            parts.push_back({.markdown = leadIn, .values = state.atStart, .mayGiveWay = true});
        std::ranges::move(questionParts(step, page, state, chosen, translator), std::back_inserter(parts));
        // A number or a drawing has its reason in what follows it.
        if (parts.back().kind == SlidePart::Kind::Answer &&
            !std::holds_alternative<MultipleChoice>(step.question->kind) && page.lineCount() == linesBefore)
            parts.push_back({SlidePart::Kind::Answer, paragraphOf(after, 0), state.measured});
    }
    addLines(page, state, medium, linesBefore, page.lineCount(), parts);
    if (step.task && state.isAnswered && state.lines >= page.linesBefore(Block::Kind::Task))
        addTask(*step.task, page, state.measured, parts);
    std::erase_if(parts, [](const SlidePart& part) { return trimmed(part.markdown).empty(); });
    return parts;
}

SlideText ownTextOf(const Slide& slide, const Language& language)
{
    QString text = QString::fromStdString(slide.text.text({language}));
    if (slide.isCover(language)) // A name and a date are each meant as a line.
        text.replace('\n', "\n\n");
    return parseSlideText(text.toStdString()).value_or(SlideText{{{{.markdown = text.toStdString()}}}});
}

} // namespace dtlab
