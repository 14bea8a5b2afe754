#include "core/experiment/retype.h"

#include "core/base/text.h"
#include "core/equations/plan.h"
#include "core/language/characters.h"
#include "core/language/clauses.h"

#include <algorithm>
#include <utility>

namespace dtlab {
namespace {

/// Units and pictures suit a system that was adjusted, but not another one that happens to use x.
bool isAdjustment(const System& before, const System& after)
{
    const auto kept = std::ranges::count_if(before.parameters, [&](const Assignment& parameter) {
        return after.scope.constants.contains(nameKey(parameter.name));
    });
    return std::ranges::equal(before.variables, after.variables, {}, nameKey, nameKey) &&
           2 * kept >= std::ssize(before.parameters);
}

/// Values stay even while their names are gone, so that a slip of the keyboard does not lose them. But one
/// that the old equations had no parameter for must have no say in how the new ones are read.
void carryValuesOver(EquationSubject& subject, const Result<System>& before)
{
    for (Assignment& value : subject.values) {
        value.inherited = true;
        value.isGuess = value.isGuess || !before || !before->scope.constants.contains(nameKey(value.name));
    }
}

void guessMissingValues(EquationSubject& subject)
{
    const auto guess = [&](const std::string& name) {
        if (std::ranges::none_of(subject.values, [&](const Assignment& value) {
                return nameKey(value.name) == nameKey(name);
            }))
            subject.values.push_back({.name = name, .value = 1, .inherited = true, .isGuess = true});
    };
    std::ranges::for_each(freeNames(subject.model.equations, subject.values), guess);
    if (const Result<System> system = buildSystem(subject.model.equations, subject.values);
        system && system->text->starts.empty())
        guess(system->variables[0]); // From zero, most systems would not move.
}

} // namespace

std::string equationText(const EquationSubject& subject)
{
    return joined(linesOf(subject.model.equations), "\n");
}

Result<EquationExperiment> withEquations(EquationExperiment experiment, std::string_view text)
{
    const Result<System> before = buildSystem(experiment.model.equations, experiment.values);
    const std::optional<double> durationBefore = experiment.statedDuration();
    const std::vector<TypedLine> equations = typedLines(text, {}, true);
    Model adjusted = std::exchange(experiment.model, {.equations = equations});
    adjusted.system.clear();
    adjusted.equations = equations;
    experiment.title = experiment.summary = {};
    experiment.axes.clear();
    // Words about the old equations may be false of the new. An empty title only says that there is none.
    experiment.figure.words.clear();
    if (experiment.figure.title && !experiment.figure.title->empty())
        experiment.figure.title.reset();
    std::erase_if(experiment.runs, [](const Variation& run) { return !run.values.empty(); });

    experiment.removeAddedStarts();
    carryValuesOver(experiment, before);
    guessMissingValues(experiment);

    const Result<System> system = buildSystem(equations, experiment.values);
    if (!system)
        return failure(system.error());
    experiment.dropUnfitMethods(*system);
    if (const std::optional<double> duration = experiment.statedDuration();
        duration && duration != durationBefore)
        experiment.stepping.overrideWith({.duration = duration});

    const bool wasAdjusted = before && isAdjustment(*before, *system);
    EquationExperiment richer = experiment;
    richer.model = adjusted;
    if (wasAdjusted && makePlan(richer))
        return richer;
    richer.model.exact.clear();
    if (wasAdjusted && makePlan(richer))
        return richer;
    // Other equations with no energy have no use for its chart. The same ones may be about to get it back.
    if (!system->energy)
        std::ranges::replace_if(
            experiment.charts, [](ChartKind kind) { return (infoOn(kind).needs & NeedsEnergy) != 0; },
            ChartKind::Error);
    return makePlan(experiment).map([&](const Plan&) { return experiment; });
}

std::string rewritten(std::string_view text, const Rewrite& rewrite)
{
    std::vector<std::string> lines = split(text, '\n');
    const auto line = std::ranges::find(lines, rewrite.place.excerpt);
    if (rewrite.place.column == 0 || line == lines.end()) {
        while (!lines.empty() && trimmed(lines.back()).empty())
            lines.pop_back();
        lines.push_back(rewrite.text);
    } else {
        *line = encodeUtf8(decodeUtf8(*line).replace(rewrite.place.column - 1, rewrite.place.length,
                                                     decodeUtf8(rewrite.text)));
    }
    return joined(lines, "\n");
}

} // namespace dtlab
