#include "lessons/model/lesson.h"

#include "core/base/text.h"
#include "core/faults/fault.h"
#include "core/language/characters.h"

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

} // namespace

const Control* LessonStep::firstChoice() const
{
    const auto found = std::ranges::find(setup.controls, Control::Kind::Choice, &Control::kind);
    return found == setup.controls.end() ? nullptr : &*found;
}

std::string LessonStep::choiceFor(const std::string& answer, Values atStart) const
{
    if (!estimate)
        return answer;
    atStart["guess"] = readNumber(answer).value_or(unmeasured);
    return firstHolding(choices, atStart);
}

std::string LessonStep::rightChoice(const Values& atStart) const
{
    if (estimate) {
        const auto truth = atStart.find(nameKey(estimate->of));
        return truth == atStart.end() ? "" : choiceFor(exactText(truth->second), atStart);
    }
    return firstHolding(choices, atStart);
}

bool LessonStep::isSolvedBy(const Values& measured) const
{
    return task && allHold(task->goals, measured);
}

Inputs LessonStep::solution() const
{
    Inputs inputs = task.value_or(Task{}).solution;
    if (!setup.suspects.empty())
        inputs.emplace(guessesInput, mysteryFault(setup.mysteryIn(inputs)).id);
    return inputs;
}

int Lesson::stepOrFirst(const std::string& stepId) const
{
    const auto found = std::ranges::find(steps, stepId, &LessonStep::id);
    return found == steps.end() ? 0 : static_cast<int>(found - steps.begin());
}

Result<Values> measureStep(const LessonStep& step, const Inputs& inputs, const Progress& progress)
{
    return Measurer().measure(step.measures, step.setup, inputs, progress);
}

bool allHold(const std::vector<Condition>& conditions, const Values& measured)
{
    return std::ranges::all_of(
        conditions, [&](const Condition& condition) { return condition.holds(measured).value_or(false); });
}

} // namespace dtlab
