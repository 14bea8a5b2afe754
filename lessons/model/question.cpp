#include "lessons/model/question.h"

#include "core/base/text.h"
#include "core/experiment/experiment_file.h"
#include "core/files/field.h"
#include "core/language/characters.h"
#include "lessons/model/measure.h"

#include <algorithm>

namespace dtlab {
namespace {

/// Its name; empty if none holds.
std::string firstHolding(const std::vector<Condition>& conditions, const Values& measured)
{
    const auto found = std::ranges::find_if(
        conditions, [&](const Condition& condition) { return allHold({condition}, measured); });
    return found == conditions.end() ? "" : found->name;
}

template <class... Kinds>
std::vector<Key> keysOfKinds(Reader& in, std::optional<Question>& question,
                             const std::variant<Kinds...>& /*any*/)
{
    return {Key{Kinds::key, [&](const Node& table) {
                    if (const auto kind =
                            Kinds::read(in, table, question ? question->choices() : std::vector<Condition>()))
                        question = Question{*kind};
                }}...};
}

} // namespace

std::string letterOf(int choice)
{
    return {static_cast<char>('A' + choice % 26), '.'};
}

// Multiple choice

std::optional<MultipleChoice> MultipleChoice::read(Reader& in, const Node& table,
                                                   const std::vector<Condition>& /*earlier*/)
{
    const MultipleChoice question{readConditions(in, table)};
    return question.choices.empty() ? std::nullopt : std::optional(question);
}

std::string MultipleChoice::rightChoice(const Values& atStart) const
{
    return firstHolding(choices, atStart);
}

Result<std::vector<Message>> MultipleChoice::verify(const Values& atStart) const
{
    return countHolding(choices, atStart).map([&](int right) {
        const Message complaint = phrase("A prediction needs one right answer, but this has %1.").arg(right);
        return right == 1 ? std::vector<Message>() : std::vector{complaint.at(choices[0].place)};
    });
}

std::string MultipleChoice::transcript(const Page& page, const Values& atStart, bool withAnswers,
                                       const Translator& translator) const
{
    std::string text;
    for (int index = 0; const Block& choice : page.blocksOf(Block::Kind::Choice)) {
        const auto [answer, explanation] = partsOfChoice(choice);
        const bool right = withAnswers && choice.argument == rightChoice(atStart);
        text += "**" + letterOf(index++) + "**\u2002" + answer;
        if (withAnswers)
            text += "\u2002**" + (right ? "✓ " + phrase("Right").text(translator) : "✗") + "**\u2002" +
                    std::string(trimmed(explanation));
        text += "\n\n";
    }
    return text;
}

// Estimate

std::optional<Estimate> Estimate::read(Reader& in, const Node& table, const std::vector<Condition>& earlier)
{
    Estimate estimate{.choices = earlier};
    in.table(table, {in.key("of", estimate.of),
                     in.key("unit", estimate.unit),
                     in.key("log", estimate.log),
                     {"range", [&](const Node& node) {
                          estimate.range = readRange(in, node, estimate.log ? positive : Bounds{});
                      }}});
    in.require(table, "of");
    in.require(table, "range");
    return estimate;
}

Values Estimate::answerValues(const std::string& answer) const
{
    const Result<double> number = readNumber(answer);
    return number ? Values{{guess, *number}} : Values{};
}

std::string Estimate::choiceFor(const std::string& answer, Values atStart) const
{
    atStart[guess] = readNumber(answer).value_or(unmeasured);
    return firstHolding(choices, atStart);
}

std::string Estimate::rightChoice(const Values& atStart) const
{
    const auto truth = atStart.find(nameKey(of));
    return truth == atStart.end() ? "" : choiceFor(exactText(truth->second), atStart);
}

/// The slider must reach the truth, and every guess along it must get one verdict.
Result<std::vector<Message>> Estimate::verify(Values atStart) const
{
    const Place& place = choices[0].place;
    const Result<double> truth = evaluate(of, atStart, place);
    if (!truth)
        return failure(truth.error());
    std::vector<Message> complaints;
    if (std::clamp(*truth, range.min, range.max) != *truth)
        complaints.push_back(
            phrase("The right answer, %1, is outside the range of the estimate.").arg(*truth).at(place));

    std::vector<double> guesses{*truth};
    const Control slider{.range = range, .log = log};
    for (int percent = 0; percent <= 100; ++percent)
        guesses.push_back(slider.along(percent / 100.0));
    for (const double each : guesses) {
        atStart[guess] = each;
        const Result<int> verdicts = countHolding(choices, atStart);
        if (!verdicts)
            return failure(verdicts.error());
        if (*verdicts != 1) {
            complaints.push_back(
                phrase("Each guess needs one verdict, but %1 gets %2.").arg(each).arg(*verdicts).at(place));
            break;
        }
    }
    return complaints;
}

std::string Estimate::transcript(const Page& /*page*/, const Values& /*atStart*/, bool withAnswers,
                                 const Translator& /*translator*/) const
{
    return (withAnswers ? "**✓** {{" + nameKey(of) + "}} " : R"(\_\_\_\_\_\_\_\_ )") + unit;
}

// Any kind

std::vector<Key> Question::keys(Reader& in, std::optional<Question>& question)
{
    return keysOfKinds(in, question, Kind());
}

std::string Question::missingKey() const
{
    return std::visit([](const auto& asked) { return asked.missingKey(); }, kind);
}

const std::vector<Condition>& Question::choices() const
{
    return std::visit([](const auto& asked) -> const std::vector<Condition>& { return asked.choices; }, kind);
}

std::vector<std::string> Question::answerNames() const
{
    return std::visit([](const auto& asked) { return asked.answerNames(); }, kind);
}

Values Question::answerValues(const std::string& answer) const
{
    return std::visit([&](const auto& asked) { return asked.answerValues(answer); }, kind);
}

std::string Question::choiceFor(const std::string& answer, const Values& atStart) const
{
    return std::visit([&](const auto& asked) { return asked.choiceFor(answer, atStart); }, kind);
}

std::string Question::rightChoice(const Values& atStart) const
{
    return std::visit([&](const auto& asked) { return asked.rightChoice(atStart); }, kind);
}

Result<std::vector<Message>> Question::verify(const Values& atStart) const
{
    return std::visit([&](const auto& asked) { return asked.verify(atStart); }, kind);
}

std::string Question::transcript(const Page& page, const Values& atStart, bool withAnswers,
                                 const Translator& translator) const
{
    return page.blocksOf(Block::Kind::Question).front().text + "\n\n" +
           std::visit(
               [&](const auto& asked) { return asked.transcript(page, atStart, withAnswers, translator); },
               kind);
}

} // namespace dtlab
