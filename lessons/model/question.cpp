#include "lessons/model/question.h"

#include "core/base/text.h"
#include "core/files/field.h"
#include "core/language/characters.h"
#include "lessons/model/measure.h"

#include <algorithm>
#include <cmath>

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
                    if (question && !(std::same_as<Kinds, Estimate> &&
                                      std::holds_alternative<MultipleChoice>(question->kind)))
                        in.fail(phrase("A step asks one question."), table);
                    if (const auto kind =
                            Kinds::read(in, table, question ? question->choices() : std::vector<Condition>()))
                        question = Question{*kind};
                }}...};
}

} // namespace

std::string lettered(int choice, const std::string& wording)
{
    return std::string("**") + static_cast<char>('A' + choice % 26) + ".**\u2002" + wording;
}

// Multiple choice

std::optional<MultipleChoice> MultipleChoice::read(Reader& in, const Node& table,
                                                   const std::vector<Condition>& /*earlier*/)
{
    MultipleChoice question;
    question.choices = readConditions(in, table);
    return question.choices.empty() ? std::nullopt : std::optional(question);
}

std::string MultipleChoice::rightChoice(const Values& atStart) const
{
    return firstHolding(choices, atStart);
}

bool MultipleChoice::isRight(const std::string& answer, const Values& atStart) const
{
    return !answer.empty() && answer == rightChoice(atStart);
}

Result<std::vector<Message>> MultipleChoice::verify(const Values& atStart) const
{
    return countHolding(choices, atStart).map([&](int right) {
        const Message complaint = phrase("A prediction needs one right answer, but this has %1.").arg(right);
        return right == 1 ? std::vector<Message>() : std::vector{complaint.at(choices[0].place)};
    });
}

std::string MultipleChoice::transcript(const Paper& paper) const
{
    const auto& [page, atStart, withAnswers, translator] = paper;
    std::string text;
    for (int index = 0; const Block& choice : page.blocksOf(Block::Kind::Choice)) {
        const auto [answer, explanation] = partsOfChoice(choice);
        const bool right = withAnswers && choice.argument == rightChoice(atStart);
        text += lettered(index++, answer);
        if (withAnswers)
            text += "\u2002**" + (right ? "✓ " + phrase("Right").text(translator) : "✗") + "**\u2002" +
                    std::string(trimmed(explanation));
        text += "\n\n";
    }
    return text;
}

// Numbers

Values NumberQuestion::answerValues(const std::string& answer) const
{
    const Result<double> number = readNumber(answer);
    return number ? Values{{guess, *number}} : Values{};
}

std::string NumberQuestion::choiceFor(const std::string& answer, const Values& atStart) const
{
    Values values = atStart;
    values[guess] = readNumber(answer).value_or(unmeasured);
    return firstHolding(choices, values);
}

std::string NumberQuestion::transcript(const Paper& paper) const
{
    return (paper.withAnswers ? "**✓** {{" + nameKey(of) + "}} " : R"(\_\_\_\_\_\_\_\_ )") + unit;
}

std::optional<Estimate> Estimate::read(Reader& in, const Node& table, const std::vector<Condition>& earlier)
{
    Estimate estimate;
    estimate.choices = earlier;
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

bool Estimate::isRight(const std::string& answer, const Values& atStart) const
{
    const std::string right = rightChoice(atStart);
    return !right.empty() && choiceFor(answer, atStart) == right;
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

/// A slip is given as the number that it leads to. It is recognised in an answer that is as near to that as a
/// right one must be to the truth.
std::optional<Calculation> Calculation::read(Reader& in, const Node& table,
                                             const std::vector<Condition>& /*earlier*/)
{
    Calculation question;
    question.place = table.place;
    const auto readSlips = [&](const Node& node) {
        question.choices = readConditions(in, node);
        for (Condition& slip : question.choices)
            slip.text = "abs(guess - (" + slip.text + ")) <= " + exactText(question.within) + " * abs(" +
                        slip.text + ")";
    };
    in.table(table, {in.key("of", question.of),
                     in.key("unit", question.unit),
                     in.key("within", question.within, Bounds{0, 0.5}),
                     {"slips", readSlips}});
    in.require(table, "of");
    return question;
}

bool Calculation::isRight(const std::string& answer, const Values& atStart) const
{
    constexpr double roundOff = 1e-9; // So that a whole number can be asked for exactly.
    const double truth = evaluate(of, atStart).value_or(unmeasured);
    return std::abs(readNumber(answer).value_or(unmeasured) - truth) <= (within + roundOff) * std::abs(truth);
}

/// There must be a number to find, and no slip may lead to it too.
Result<std::vector<Message>> Calculation::verify(const Values& atStart) const
{
    return evaluate(of, atStart, place).and_then([&](double truth) -> Result<std::vector<Message>> {
        if (!std::isnormal(truth))
            return std::vector{
                phrase("The right answer is %1, to which no answer can be near.").arg(truth).at(place)};
        Values answered = atStart;
        answered[guess] = truth;
        return countHolding(choices, answered).map([&](int slips) {
            const Message complaint = phrase("The slip “%1” also gives the right answer, %2.")
                                          .arg(firstHolding(choices, answered))
                                          .arg(truth);
            return slips == 0 ? std::vector<Message>() : std::vector{complaint.at(place)};
        });
    });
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

const ChartQuestion* Question::onChart() const
{
    return std::visit(Overloaded{[](const ChartQuestion& asked) { return &asked; },
                                 [](const QuestionBasis&) -> const ChartQuestion* { return nullptr; }},
                      kind);
}

bool Question::isRight(const std::string& answer, const Values& atStart) const
{
    return std::visit([&](const auto& asked) { return asked.isRight(answer, atStart); }, kind);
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

std::string Question::transcript(const Paper& paper) const
{
    return paper.page.blocksOf(Block::Kind::Question).front().text + "\n\n" +
           std::visit([&](const auto& asked) { return asked.transcript(paper); }, kind);
}

} // namespace dtlab
