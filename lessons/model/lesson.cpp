#include "lessons/model/lesson.h"

#include <algorithm>

namespace dtlab {

void setControl(Experiment& experiment, const std::string& name, double value)
{
    if (name == "dt")
        experiment.stepping.dt = {value};
    else
        experiment.set(name, value);
}

double controlValue(const Plan& plan, const std::string& name)
{
    return name == "dt" ? plan.schedule.meanStep() : plan.system->valueOf(name);
}

Result<Values> measureStep(const LessonStep& step, const Experiment& experiment)
{
    return makePlan(experiment).and_then([&](const Plan& plan) { return measureAll(step.measures, plan); });
}

bool allHold(const std::vector<Condition>& conditions, const Values& measured)
{
    return std::ranges::all_of(
        conditions, [&](const Condition& condition) { return condition.holds(measured).value_or(false); });
}

} // namespace dtlab
