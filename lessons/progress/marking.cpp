#include "lessons/progress/marking.h"

namespace dtlab {

std::vector<Mark> Examiner::marksOf(const Record& record)
{
    std::vector<Mark> marks;
    for (const LessonStep& step : lesson_.steps) {
        const StepRecord* done = record.find(key_, step.id);
        const std::string name = lesson_.id + '/' + step.id;
        if (step.question) {
            Mark& mark = marks.emplace_back(Mark{name + "/prediction"});
            if (done && !done->answer.empty()) {
                const Values& atStart = measured(step, {});
                const std::string right = step.question->rightChoice(atStart);
                mark.right = !right.empty() && step.question->choiceFor(done->answer, atStart) == right;
            }
        }
        if (step.task) {
            Mark& mark = marks.emplace_back(Mark{name + "/task", true});
            if (done && done->solution)
                mark.right = step.setup.checkReachable(*done->solution) &&
                             step.isSolvedBy(measured(step, *done->solution));
        }
    }
    return marks;
}

/// Inputs that cannot be run measure nothing, and so meet no goal.
const Values& Examiner::measured(const LessonStep& step, const Inputs& inputs)
{
    const auto [entry, isNew] = measured_.try_emplace({step.id, inputs});
    if (isNew)
        entry->second = measurer_.measure(step.measures, step.setup, inputs).value_or(Values{});
    return entry->second;
}

} // namespace dtlab
