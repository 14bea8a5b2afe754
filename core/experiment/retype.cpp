#include "core/experiment/retype.h"

#include "core/base/text.h"
#include "core/equations/plan.h"
#include "core/language/characters.h"
#include "core/language/parser.h"

#include <algorithm>
#include <utility>

namespace dtlab {
namespace {

std::vector<std::string> variablesOf(const std::vector<Equation>& equations)
{
    std::vector<std::string> names;
    for (const Equation& equation : equations)
        if (equation.order > 0)
            names.push_back(nameKey(equation.name) + std::string(equation.order, '\''));
    return names;
}

/// Units and pictures suit a system that was adjusted, but not another one that happens to use x.
bool isAdjustment(const std::vector<Equation>& before, const std::vector<Equation>& after)
{
    const std::vector<std::string> old = freeNames(before);
    const std::vector<std::string> now = freeNames(after);
    const auto kept = std::ranges::count_if(
        old, [&](const std::string& name) { return std::ranges::count(now, name) > 0; });
    return variablesOf(before) == variablesOf(after) && 2 * kept >= std::ssize(old);
}

} // namespace

std::string equationText(const EquationSubject& subject)
{
    return joined(linesOf(subject.model.equations), "\n");
}

Result<EquationExperiment> withEquations(EquationExperiment experiment, std::string_view text)
{
    const Result<std::vector<Equation>> equations = parseEquations(text, {}, true);
    if (!equations)
        return failure(equations.error());

    Model adjusted = std::exchange(experiment.model, {.equations = *equations});
    const bool wasAdjusted = isAdjustment(adjusted.equations, *equations);
    adjusted.system.clear();
    adjusted.equations = *equations;
    experiment.title = experiment.summary = {};
    experiment.axes.clear();
    // Words about the old equations may be false of the new. An empty title only says that there is none.
    experiment.figure.words.clear();
    if (experiment.figure.title && !experiment.figure.title->empty())
        experiment.figure.title.reset();
    std::erase_if(experiment.runs, [](const Variation& run) { return !run.values.empty(); });

    // Values stay even while their names are gone, so that a slip of the keyboard does not lose them.
    for (Assignment& value : experiment.values)
        value.inherited = true;
    const auto giveDefault = [&](const std::string& name) {
        if (std::ranges::none_of(experiment.values, [&](const Assignment& value) {
                return nameKey(value.name) == nameKey(name);
            }))
            experiment.values.push_back({.name = name, .value = 1, .inherited = true});
    };
    std::ranges::for_each(freeNames(*equations), giveDefault);
    if (const auto first =
            std::ranges::find_if(*equations, [](const Equation& equation) { return equation.order > 0; });
        first != equations->end())
        giveDefault(first->name); // From zero, most systems would not move.

    const Result<System> system = buildSystem(*equations, experiment.values);
    if (!system)
        return failure(system.error());
    experiment.dropUnfitMethods(*system);
    if (!system->energy)
        std::ranges::replace(experiment.charts, ChartKind::Energy, ChartKind::Error);

    EquationExperiment richer = experiment;
    richer.model = adjusted;
    if (wasAdjusted && makePlan(richer))
        return richer;
    richer.model.exact.clear();
    if (wasAdjusted && makePlan(richer))
        return richer;
    return makePlan(experiment).map([&](const Plan&) { return experiment; });
}

} // namespace dtlab
