#include "core/logs/identify.h"

#include "core/base/text.h"
#include "core/catalogue/catalogue.h"
#include "core/language/characters.h"
#include "core/logs/game_loops.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace dtlab {
namespace {

/// Enough for the methods to part, and few enough that round-off has not built up.
constexpr std::size_t rowsCompared = 1000;

double timeGrain(const Trajectory& log, std::size_t row)
{
    return log.t.grainAt(log.t.values[row]) + 2.4e-7 * std::abs(log.t.values[row]);
}

/// Whether t += dt in single precision gives the times of the rows up to this one.
bool isSumInAFloat(const Trajectory& log, std::size_t last, double dt)
{
    auto clock = static_cast<float>(log.t.values[0]);
    for (std::size_t row = 0; row <= last; ++row, clock += static_cast<float>(dt))
        if (!(std::abs(clock - log.t.values[row]) <= timeGrain(log, row)))
            return false;
    return true;
}

/// Returns how far the rounding of the times leaves the step in doubt.
double measureStep(const Trajectory& log, Identification& result)
{
    const std::vector<double>& t = log.t.values;
    // From the first rows: a clock that is summed in single precision runs off later.
    const std::size_t last = std::min(log.size(), rowsCompared) - 1;
    result.dt = (t[last] - t[0]) / static_cast<double>(last);
    result.shortestStep = result.longestStep = result.dt;
    result.isFixed = true;
    // A sum in single precision rounds each step the same way, by up to half a unit of the clock's last
    // place.
    const double floatBias = 6e-8 * std::abs(t[last]);
    for (std::size_t row = 1; row < t.size(); ++row) {
        const double step = t[row] - t[row - 1];
        result.shortestStep = std::min(result.shortestStep, step);
        result.longestStep = std::max(result.longestStep, step);
        // Times such as 0.02 and 0.04 have few digits because they need no more, not because they are coarse.
        if (const double off = std::abs(step - result.dt); off > 1e-9 * step && result.isFixed)
            result.isFixed =
                off <= std::min(timeGrain(log, row) + floatBias, 0.7 * result.dt + 2.4e-7 * t[row]);
        // Rounding does not add up, but uneven steps do.
        const auto count = static_cast<double>(row);
        if (row <= last && std::abs(t[row] - t[0] - count * result.dt) >
                               1.01 * timeGrain(log, last) + floatBias * static_cast<double>(last))
            result.isFixed = false;
    }
    if (!result.isFixed) {
        result.dt = (t.back() - t[0]) / static_cast<double>(t.size() - 1);
        return 0;
    }
    const double rounding = timeGrain(log, last) / static_cast<double>(last);
    const bool isEven = result.longestStep - result.shortestStep < 1e-9 * result.dt;
    // People choose steps such as 1/60 and 0.016.
    for (const double round : {1 / std::round(1 / result.dt), std::round(1e4 * result.dt) / 1e4}) {
        const bool isExact = isEven && std::abs(round - result.dt) <= 1e-9 * result.dt;
        const bool isSummed = isSumInAFloat(log, last, round);
        if (isExact || isSummed || (!isEven && std::abs(round - result.dt) <= rounding)) {
            result.dt = round;
            return isExact ? 0 : isSummed ? log.t.grainAt(t[last]) / static_cast<double>(last) : rounding;
        }
    }
    return (isEven ? 0 : rounding) + floatBias;
}

/// Between the first and the last tenth, so that a bounded wobble mostly averages out.
double energyDriftOf(const Trajectory& log, const System& system, double rest)
{
    if (!system.energy)
        return std::numeric_limits<double>::quiet_NaN();
    Evaluator<double> energy(*system.energy);
    const std::vector<double>& t = log.t.values;
    const std::vector<double>& x = log.x.values;
    const std::size_t count = std::max<std::size_t>(log.size() / 10, 1);
    const auto sumFrom = [&](std::size_t first) {
        double sum = 0;
        for (std::size_t row = first; row < first + count; ++row) {
            energy.input(0) = t[row];
            energy.input(1) = x[row] - rest;
            energy.input(2) =
                log.v ? log.v->values[row] : (x[row + 1] - x[row - 1]) / (t[row + 1] - t[row - 1]);
            energy.run();
            sum += energy.output(0);
        }
        return sum;
    };
    return (sumFrom(log.size() - 1 - count) - sumFrom(1)) / std::abs(sumFrom(1));
}

Result<std::vector<double>> startValuesOf(const System& system, const std::vector<std::string>& fitted)
{
    if (system.size() != 2 || !system.isSecondOrder())
        return failure(
            phrase("A log holds one position, so it needs one second-order equation, such as x'' = -k x."));
    std::vector<std::string> names(system.parameters.size());
    std::ranges::transform(system.parameters, names.begin(),
                           [](const Assignment& parameter) { return nameKey(parameter.name); });
    std::vector<double> values;
    for (const std::string& name : fitted) {
        if (std::ranges::count(names, nameKey(name)) == 0)
            return failure(
                withSuggestion(phrase("There is no parameter “%1” to fit.").arg(name), name, names));
        values.push_back(system.valueOf(name));
    }
    return values;
}

Message namesOf(const std::vector<Candidate>& candidates)
{
    Message names;
    for (const Candidate& candidate : candidates)
        if (candidate.matches)
            names = names.empty() ? candidate.method->name
                                  : phrase("%1, %2").arg(names).arg(candidate.method->name);
    return names;
}

/// Fits each method, and says which match. They end up nearest first.
std::vector<Candidate> candidatesAmong(const std::vector<Method>& methods, FitProblem problem,
                                       const std::vector<double>& guess, const Progress& progress)
{
    const Trajectory& log = problem.log;
    std::vector<Candidate> candidates;
    for (const Method& method : methods)
        if (candidates.empty() ||
            goOn(progress, static_cast<double>(candidates.size()) / static_cast<double>(methods.size())))
            candidates.push_back({&method, fitMethod(method, problem, guess)});
    std::ranges::stable_sort(candidates, {}, [](const Candidate& one) {
        return std::isnan(one.fit.misfit) ? INFINITY : std::max(one.fit.misfit, 1.0);
    });

    // Position Verlet in single precision strays far more than the rest. That excuse is granted only if
    // nobody fits without it.
    const auto misfit = candidates.front().fit.misfit <= 1 ? &Fit::misfit : &Fit::lenientMisfit;
    problem.first = log.size() - problem.rows;
    for (Candidate& candidate : candidates) // It must hold at the end of the log too.
        candidate.matches =
            candidate.fit.*misfit <= 1 &&
            (problem.first == 0 ||
             fitMethod(*candidate.method, problem, candidate.fit.parameters).lenientMisfit <= 2);
    // On a linear spring, backward Euler with a negative damping can pass for a method with none, and so can
    // a loop that damps.
    const auto isPlain = [](const Candidate& one) {
        return one.matches && !damps(*one.method) &&
               std::ranges::none_of(one.fit.parameters, [](double value) { return value < -1e-3; });
    };
    if (std::ranges::any_of(candidates, isPlain))
        for (Candidate& candidate : candidates)
            candidate.matches = isPlain(candidate);
    std::ranges::stable_partition(candidates, &Candidate::matches);
    return candidates;
}

/// The plainest explanation that fits. Each further freedom is granted only if nothing matches without it.
Identification explain(const Trajectory& log, const System& system, const std::vector<std::string>& fitted,
                       const std::vector<double>& guess, const Progress& progress)
{
    Identification result{.fitted = fitted,
                          .rows = log.size(),
                          .hasVelocity = log.v.has_value(),
                          .countsFrames = log.countsFrames};
    FitProblem problem{log, system, fitted, 0, std::min(log.size(), rowsCompared)};
    problem.dtDoubt = measureStep(log, result);
    problem.dt = result.isFixed ? std::optional(result.dt) : std::nullopt;
    constexpr std::size_t attempts = 4;
    for (std::size_t attempt = 0; attempt < attempts && result.matches().empty(); ++attempt) {
        problem.findsRest = attempt % 2 == 1;
        const std::vector<Candidate> found =
            candidatesAmong(attempt < 2 ? shippedMethods() : gameLoops(), problem, guess,
                            partOf(progress, attempt, attempts));
        if (attempt == 0 || (attempt == 1 && found[0].matches))
            result.candidates = found;
        else if (found[0].matches)
            result.candidates.insert(result.candidates.begin(), found.begin(), found.end());
    }

    const Fit& best = result.candidates.front().fit;
    result.system = withParameters(system, fitted, best.parameters);
    result.system.start = {best.start[0] - best.rest, best.start[1]};
    result.system.startTime = log.t.values[0];
    result.energyDrift = energyDriftOf(log, result.system, best.rest);
    return result;
}

/// Each row with the time of the next.
Trajectory withClockAdvanced(Trajectory log)
{
    log.t.values.erase(log.t.values.begin());
    log.x.values.pop_back();
    if (log.v)
        log.v->values.pop_back();
    return log;
}

} // namespace

std::vector<std::string> Identification::matches() const
{
    std::vector<std::string> ids;
    for (const Candidate& candidate : candidates)
        if (candidate.matches)
            ids.push_back(candidate.method->id);
    return ids;
}

std::vector<Message> Identification::verdict() const
{
    const Candidate& best = candidates.front();
    const std::size_t count = matches().size();
    const std::string error = roundedText(best.fit.error, 2);
    std::vector<Message> lines;
    if (count == 1)
        lines.push_back(phrase("This is %1, to the log’s own precision.").arg(best.method->name));
    else if (count > 1 && damps(*best.method) && !fitted.empty())
        lines.push_back(
            phrase(
                "With other values of the parameters, these are the same step: %1. Give the true values to tell them apart.")
                .arg(namesOf(candidates)));
    else if (count > 1)
        lines.push_back(
            (hasVelocity
                 ? phrase(
                       "The log cannot tell these apart: %1. Log more digits, or a run with a longer step.")
                 : phrase(
                       "The log cannot tell these apart: %1. Log v too, more digits, or a run with a longer step."))
                .arg(namesOf(candidates)));
    else
        lines.push_back(
            phrase(
                "Nothing matches. Nearest is %1, which is off by %2 on average. Check the parameters, or have them fitted.")
                .arg(best.method->name)
                .arg(error));

    lines.push_back(
        isFixed ? phrase("The step is fixed, at %1 s, over %2 rows.").arg(roundedText(dt, 6)).arg(rows)
                : phrase("The step is not fixed: it goes from %1 s to %2 s, over %3 rows.")
                      .arg(roundedText(shortestStep, 4))
                      .arg(roundedText(longestStep, 4))
                      .arg(rows));
    if (countsFrames)
        lines.push_back(phrase(
            "The time only counts frames, and each is taken as 1 s. Give the true step, as with --dt 1/60."));
    if (clockIsBehind)
        lines.push_back(phrase("The clock is one step behind: each row has the time from before its step."));
    if (best.fit.rest != 0)
        lines.push_back(phrase("The rest point is at x = %1, not at 0.").arg(roundedText(best.fit.rest, 5)));
    if (best.matches && damps(*best.method))
        lines.push_back(
            phrase("Each step keeps c = %1 of the velocity. Such damping depends on the frame rate.")
                .arg(roundedText(best.fit.keptShare, 5)));
    if (std::isfinite(energyDrift))
        lines.push_back(phrase("From the first tenth of the log to the last, the mean energy changes by %1%.")
                            .arg(roundedText(100 * energyDrift, 3)));
    for (std::size_t i = 0; i < fitted.size(); ++i)
        lines.push_back(
            phrase("Fitted: %1 = %2.").arg(fitted[i]).arg(roundedText(best.fit.parameters[i], 6)));
    return lines;
}

Result<Identification> identify(const Trajectory& log, const System& system,
                                const std::vector<std::string>& fitted, const Progress& progress)
{
    const Result<std::vector<double>> guess = startValuesOf(system, fitted);
    if (!guess)
        return failure(guess.error());
    Identification result = explain(log, system, fitted, *guess, progress);
    // At a fixed step, and with a force that knows no time, a late clock makes no difference.
    if (result.matches().empty() && (!result.isFixed || system.rates.dependsOn(0, 1))) {
        Identification shifted = explain(withClockAdvanced(log), system, fitted, *guess, progress);
        shifted.clockIsBehind = true;
        shifted.rows = log.size();
        result = shifted.matches().empty() ? result : shifted;
    }
    if (!goOn(progress, 1))
        return failure(stoppedByUser());
    return result;
}

} // namespace dtlab
