#include "core/charts/study.h"

#include "core/base/text.h"
#include "core/charts/framing.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace dtlab {
namespace {

/// One trial for each true solution that is needed: trials that differ only in method or step share theirs.
std::vector<Trial> distinctProblems(const Plan& plan)
{
    std::vector<Trial> problems;
    for (const Trial& trial : plan.trials) {
        const auto same = std::ranges::find_if(problems, [&](const Trial& other) {
            return other.system == trial.system && other.schedule.direction == trial.schedule.direction;
        });
        if (same == problems.end())
            problems.push_back(trial);
        else if (trial.schedule.duration > same->schedule.duration)
            *same = trial;
    }
    if (problems.empty())
        problems.push_back({.system = plan.system, .schedule = plan.schedule});
    return problems;
}

/// The true solutions first, then the trials.
std::optional<std::vector<Trace>> traceAll(const Plan& plan, const ChartSetup& setup,
                                           const Progress& progress)
{
    const std::vector<Trial> problems = distinctProblems(plan);
    std::vector<Trace> traces;
    const auto nextPart = [&] {
        return partOf(progress, traces.size(), problems.size() + plan.trials.size());
    };

    std::map<const System*, Reference> atEnd;
    for (const Trial& problem : problems) {
        Reference reference = plan.referenceFor(*problem.system);
        std::optional<Trace> trace = traceExact(plan, setup, problem, reference, nextPart());
        if (!trace)
            return std::nullopt;
        traces.push_back(std::move(*trace));
        atEnd.insert_or_assign(problem.system.get(), std::move(reference));
    }

    for (std::size_t i = 0; i < plan.trials.size(); ++i) {
        const Trial& trial = plan.trials[i];
        // For the last row's error alone, a reference that has already been to the end saves the trip.
        const bool fresh =
            anyNeeds(setup.charts, NeedsError) || trial.schedule.direction != Direction::Forward;
        Reference reference = fresh ? plan.referenceFor(*trial.system) : atEnd.at(trial.system.get());
        std::optional<Trace> trace = traceTrial(plan, setup, i, reference, nextPart());
        if (!trace)
            return std::nullopt;
        traces.push_back(std::move(*trace));
    }
    return traces;
}

/// One chart for each curve, all with the same axes and the true solution.
std::vector<Chart> splitUp(const Chart& whole)
{
    std::vector<Chart> parts;
    for (const Series& curve : whole.series) {
        const auto hasIt = [&](const Chart& part) {
            return std::ranges::count(part.series, curve.look, &Series::look) > 0;
        };
        if (curve.role != Series::Role::Curve || std::ranges::any_of(parts, hasIt))
            continue;
        Chart& part = parts.emplace_back(whole);
        part.title = curve.label;
        std::erase_if(part.series,
                      [&](const Series& other) { return other.look && other.look != curve.look; });
        std::erase_if(part.notes, [&](const Note& note) { return note.look != curve.look; });
    }
    return parts.empty() ? std::vector{whole} : parts;
}

std::vector<Remark> remarksOn(const Plan& plan, const std::vector<Trace>& traces)
{
    std::vector<Remark> remarks;
    remarks.reserve(traces.size() + plan.trials.size());
    const std::size_t truths = traces.size() - plan.trials.size();
    for (std::size_t i = 0; i < traces.size(); ++i)
        remarks.push_back({.who = traces[i].plane.label,
                           .what = traces[i].outcome.trouble,
                           .trial = i < truths ? std::nullopt : std::optional(i - truths)});
    for (std::size_t i = 0; i < plan.trials.size(); ++i) {
        const Trial& trial = plan.trials[i];
        remarks.push_back({.who = trial.label,
                           .what = caveat(trial.method, *trial.system, trial.schedule.stepVaries()),
                           .isCaveat = true,
                           .trial = i});
    }
    std::erase_if(remarks, [](const Remark& remark) { return remark.what.empty(); });
    return remarks;
}

} // namespace

std::vector<ChartKind> chartsFor(const Plan& plan, const ChartSetup& setup)
{
    if (!setup.charts.empty())
        return setup.charts;
    if (plan.system->size() == 1)
        return {ChartKind::Time, ChartKind::Error};
    return {ChartKind::Time, ChartKind::Phase, plan.system->energy ? ChartKind::Energy : ChartKind::Error};
}

std::optional<Study> study(const Plan& plan, ChartSetup setup, const Progress& progress)
{
    setup.charts = chartsFor(plan, setup);
    const std::optional<std::vector<Trace>> traces = traceAll(plan, setup, progress);
    if (!traces)
        return std::nullopt;
    Study result{.plan = plan,
                 .setup = setup,
                 .paths = traces->front().animation,
                 .truthKnownFor = traces->front().knownFor,
                 .remarks = remarksOn(plan, *traces)};
    for (const Trace& trace : std::span(*traces).last(plan.trials.size()))
        result.outcomes.push_back(trace.outcome);

    StudyRuns runs{plan, setup, *traces, [&](double /*share*/) { return goOn(progress, 1); }};
    for (const ChartKind kind : setup.charts) {
        for (Chart& chart : infoOn(kind).draw(runs)) {
            applyChoice(chart, setup.axesOf(kind));
            if (setup.split &&
                (kind == ChartKind::Phase || kind == ChartKind::Energy || kind == ChartKind::EnergyError))
                std::ranges::move(splitUp(chart), std::back_inserter(result.charts));
            else
                result.charts.push_back(std::move(chart));
        }
    }
    return goOn(progress, 1) ? std::optional(std::move(result)) : std::nullopt;
}

Study withFirstCurves(Study study, std::size_t count)
{
    for (std::size_t trial = count; trial < study.plan.trials.size(); ++trial) {
        const CurveLook look = lookOf(study.plan, trial);
        ++study.hidden;
        for (Chart& chart : study.charts) {
            const bool shownThere =
                std::erase_if(chart.series, [&](const Series& series) { return series.look == look; }) > 0;
            std::erase_if(chart.notes, [&](const Note& note) { return note.look == look; });
            if (shownThere && chart.kind == ChartKind::Step)
                chart = {.kind = chart.kind, .title = chart.title};
        }
        std::erase_if(study.remarks, [&](const Remark& remark) { return remark.trial == trial; });
    }
    return study;
}

std::optional<Study> studyWithoutCurves(Plan plan, ChartSetup setup, const Progress& progress)
{
    if (!plan.trials.empty())
        plan.schedule = std::ranges::max(plan.trials, {}, [](const Trial& trial) {
                            return trial.schedule.duration;
                        }).schedule;
    plan.trials.clear();
    setup.charts = chartsFor(plan, setup);
    if (!anyNeeds(setup.charts, NeedsPlot) && !anyNeeds(setup.charts, NeedsPlane) &&
        std::ranges::count(setup.charts, ChartKind::Energy) == 0)
        setup.charts = {ChartKind::Time};
    return study(plan, std::move(setup), progress);
}

Message headline(const Plan& plan, Message title)
{
    if (title.empty()) {
        std::vector<std::string> lines;
        for (const Equation& equation : plan.system->equations())
            if (equation.order > 0 && std::ranges::count(lines, equation.value.place.excerpt) == 0)
                lines.push_back(equation.value.place.excerpt);
        title = verbatim(joined(lines, ";  "));
    }
    const Schedule& schedule = plan.schedule;
    const auto sameStep = [&](const Trial& trial) {
        return trial.schedule.dt == schedule.dt && trial.schedule.tolerance == schedule.tolerance;
    };
    if (plan.trials.empty() || !std::ranges::all_of(plan.trials, sameStep) || schedule.dt.size() > 1)
        return title;
    return phrase("%1, %2").arg(title).arg(schedule.tolerance
                                               ? phrase("tolerance %1").arg(*schedule.tolerance)
                                               : verbatim("Δt = " + roundedText(schedule.dt[0], 4)));
}

} // namespace dtlab
