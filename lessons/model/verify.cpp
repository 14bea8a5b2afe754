#include "lessons/model/verify.h"

#include "core/base/text.h"

#include <algorithm>
#include <set>

namespace dtlab {
namespace {

using Setting = std::vector<Assignment>;

/// The start, nine places along each slider, and all sliders together at either end.
std::vector<Setting> settingsToTry(const LessonStep& step)
{
    constexpr int intervals = 8;
    std::vector<Setting> settings(1);
    Setting lowest;
    Setting highest;
    for (const auto& [name, range] : step.controls) {
        for (int i = 0; i <= intervals; ++i) {
            const double share = static_cast<double>(i) / intervals;
            settings.push_back({{name, name == "dt" ? range.min * std::pow(range.max / range.min, share)
                                                    : range.min + share * range.span()}});
        }
        lowest.push_back({name, range.min});
        highest.push_back({name, range.max});
    }
    if (step.controls.size() > 1)
        settings.insert(settings.end(), {lowest, highest});
    return settings;
}

Result<Values> measureWith(const LessonStep& step, const Setting& setting)
{
    Experiment experiment = step.experiment;
    for (const Assignment& value : setting)
        setControl(experiment, value.name, value.value);
    return measureStep(step, experiment);
}

Result<int> countHolding(const std::vector<Condition>& conditions, const Values& measured)
{
    int count = 0;
    for (const Condition& condition : conditions) {
        const Result<bool> holds = condition.holds(measured);
        if (!holds)
            return failure(holds.error());
        count += *holds ? 1 : 0;
    }
    return count;
}

Result<void> verifyClaims(const LessonStep& step, Verification& result)
{
    result.claims += static_cast<int>(step.claims.size());
    std::set<std::string> refuted;
    for (const Setting& setting : settingsToTry(step)) {
        const Result<Values> measured = measureWith(step, setting);
        if (const Result<int> tested =
                measured.and_then([&](const Values& values) { return countHolding(step.claims, values); });
            !tested)
            return failure(tested.error());
        std::vector<std::string> where;
        for (const Assignment& value : setting)
            where.push_back(value.name + " = " + roundedText(value.value, 4));
        for (const Condition& claim : step.claims)
            if (!allHold({claim}, *measured) && refuted.insert(claim.name).second)
                result.failures.push_back(phrase("The claim “%1” is false %2: %3 gives %4.")
                                              .arg(claim.name)
                                              .arg(where.empty() ? phrase("at the start")
                                                                 : phrase("at %1").arg(joined(where, ", ")))
                                              .arg(claim.text)
                                              .arg(claim.withNumbers(*measured))
                                              .at(claim.place));
    }
    return {};
}

Result<void> verifyPrediction(const LessonStep& step, Verification& result)
{
    if (step.choices.empty())
        return {};
    ++result.predictions;
    return measureWith(step, {})
        .and_then([&](const Values& values) { return countHolding(step.choices, values); })
        .map([&](int right) {
            if (right != 1)
                result.failures.push_back(phrase("A prediction needs one right answer, but this has %1.")
                                              .arg(right)
                                              .at(step.choices[0].place));
        });
}

Result<void> verifyTask(const LessonStep& step, const Task& task, Verification& result)
{
    ++result.tasks;
    for (const Assignment& value : task.solution) {
        const auto control = std::ranges::find(step.controls, value.name, &Control::name);
        if (control == step.controls.end() || value.value < control->range.min ||
            value.value > control->range.max)
            result.failures.push_back(phrase("No slider of this step reaches the solution’s “%1”.")
                                          .arg(value.name)
                                          .at(value.place));
    }
    for (const bool shouldSolve : {false, true}) {
        const Result<int> met =
            measureWith(step, shouldSolve ? task.solution : Setting{}).and_then([&](const Values& values) {
                return countHolding(task.goals, values);
            });
        if (!met)
            return failure(met.error());
        if ((*met == std::ssize(task.goals)) != shouldSolve)
            result.failures.push_back((shouldSolve
                                           ? phrase("The stored solution does not solve the task.")
                                           : phrase("The task is solved before the learner does anything."))
                                          .at(task.place));
    }
    return {};
}

} // namespace

Result<Verification> verify(const Lesson& lesson)
{
    Verification result;
    for (const LessonStep& step : lesson.steps) {
        const Result<void> ran =
            verifyClaims(step, result).and_then([&] { return verifyPrediction(step, result); }).and_then([&] {
                return step.task ? verifyTask(step, *step.task, result) : Result<void>{};
            });
        if (!ran)
            return failure(ran.error());
    }
    return result;
}

} // namespace dtlab
