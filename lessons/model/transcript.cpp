#include "lessons/model/transcript.h"

#include "core/base/text.h"

namespace dtlab {
namespace {

using BlockKind = Block::Kind;

std::string codeBlock(const std::string& code)
{
    return "```\n" + std::string(trimmed(code)) + "\n```\n\n";
}

std::string solutionText(const LessonStep& step, const Inputs& solution, const Translator& translator)
{
    std::vector<std::string> parts;
    std::string rules;
    for (const Control& control : step.setup.controls) {
        std::string position = control.positionIn(solution);
        if (const auto option = std::ranges::find(control.options, position, &Option::id);
            option != control.options.end())
            position = option->label.text(translator);
        else if (control.kind == Control::Kind::Slider)
            position = roundedText(readNumber(position).value_or(unmeasured), 4) +
                       (control.unit.empty() ? "" : ' ' + control.unit);
        if (control.kind == Control::Kind::Rule)
            rules += codeBlock(position);
        else
            parts.push_back(
                (control.label.empty() ? '`' + control.name + '`' : control.label.text(translator)) + " = " +
                position);
    }
    if (const std::optional<StepCode>& code = step.setup.code; code && !code->own.solution.empty())
        rules += codeBlock(code->own.solution);
    if (parts.empty() && rules.empty())
        return {};
    return "**" + phrase("One solution:").text(translator) + "** " + joined(parts, ", ") + "\n\n" + rules;
}

std::string taskText(const LessonStep& step, const Page& page, bool isSolved, const Translator& translator)
{
    std::string text = page.blocksOf(BlockKind::Task).front().text + "\n\n";
    for (const Control& control : step.setup.controls)
        if (control.kind == Control::Kind::Rule)
            text += codeBlock(control.start);
    if (const std::optional<StepCode>& code = step.setup.code; code && !code->own.adds.empty())
        text += codeBlock(code->own.adds);
    for (const Block& goal : page.blocksOf(BlockKind::Goal))
        text += (isSolved ? "✓\u2002" : "○\u2002") + std::string(trimmed(goal.text)) + "\n\n";
    if (!isSolved)
        return text;
    text += solutionText(step, step.solution(), translator);
    for (const Block& solved : page.blocksOf(BlockKind::Solved))
        text += solved.text + "\n\n";
    return text;
}

} // namespace

Inputs transcribedInputs(const LessonStep& step, Reveal reveal)
{
    return reveal == Reveal::Solutions && step.task ? step.solution() : Inputs{};
}

Result<std::vector<Passage>> transcriptOf(const LessonStep& step, const Page& page, Reveal reveal,
                                          const Translator& translator, const Progress& progress)
{
    const bool withAnswers = reveal != Reveal::Nothing;
    Measurer measurer;
    const Result<Values> atStart = measurer.measure(step.measures, step.setup, {}, progress);
    const Result<Values> shown = atStart.and_then([&](const Values&) {
        return measurer.measure(step.measures, step.setup, transcribedInputs(step, reveal), progress);
    });
    if (!shown)
        return failure(shown.error());

    std::vector<Passage> passages;
    bool hidden = false;
    for (const Block& block : page.blocks) {
        if (block.kind == BlockKind::Question && step.question)
            passages.push_back(
                {block.kind, step.question->transcript({page, *atStart, withAnswers, translator}), *atStart});
        else if (block.kind == BlockKind::Task)
            passages.push_back({block.kind, taskText(step, page, reveal == Reveal::Solutions, translator),
                                hidden ? Values{} : *shown});
        else if (block.kind == BlockKind::Reading) // A handout is taken home, with or without answers.
            passages.push_back({block.kind, block.text});
        else if (block.kind == BlockKind::Line && !hidden && !passages.empty() &&
                 passages.back().kind == BlockKind::Line)
            passages.back().markdown += "\n\n" + block.text;
        else if (block.kind == BlockKind::Source && !hidden)
            passages.push_back({block.kind, block.argument});
        else if ((block.kind == BlockKind::Text || block.kind == BlockKind::Remember ||
                  block.kind == BlockKind::Line) &&
                 !hidden && !trimmed(block.text).empty())
            passages.push_back({block.kind, block.text, *shown});
        hidden =
            hidden || ((block.kind == BlockKind::Question || block.kind == BlockKind::Task) && !withAnswers);
    }
    return passages;
}

} // namespace dtlab
