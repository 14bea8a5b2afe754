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
            if (done && !done->answer.empty())
                mark.right =
                    step.setup.checkReachable(done->given) &&
                    step.question->isRight(done->answer, measured(step, step.setup.startOf(done->given)));
        }
        if (step.task) {
            Mark& mark = marks.emplace_back(Mark{name + "/task", Mark::Kind::Task});
            if (done && done->solution)
                mark.right = step.setup.checkReachable(*done->solution) &&
                             step.isSolvedBy(measured(step, *done->solution));
            else if (done && done->hasTried)
                mark.right = false;
        }
        // Translations may differ in their lines, and the learner may have read any of them.
        int fewestLines = std::numeric_limits<int>::max();
        for (const auto& [language, prose] : lesson_.prose)
            fewestLines = std::min(fewestLines, prose.pages.at(step.id).lineCount());
        if (fewestLines > 1) {
            Mark& mark = marks.emplace_back(Mark{name + "/derivation", Mark::Kind::Derivation});
            if (done && done->lines > 0)
                mark.right = done->lines >= fewestLines;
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
