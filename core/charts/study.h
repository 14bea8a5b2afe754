#pragma once

#include "core/charts/trace.h"

namespace dtlab {

/// Something to know about one curve.
struct Remark {
    Message who;
    Message what;
    bool isCaveat = false;            ///< About the method, rather than about this run.
    std::optional<std::size_t> trial; ///< Its index in the plan, if it is about one.
};

/// All that comes of running a plan.
struct Study {
    Plan plan;
    ChartSetup setup; ///< With its charts spelled out.
    std::vector<Chart> charts;
    std::vector<Outcome> outcomes; ///< One for each trial.
    std::vector<Series> paths;     ///< Where each point of the animation truly goes.
    double truthKnownFor = 0;      ///< Infinite, unless the true solution is lost on the way.
    std::vector<Remark> remarks;   ///< Runs that ended early, and methods that lose something on this system.
    std::size_t hidden = 0;        ///< How many of the last trials are left out of the charts.
};

/// With only the first few trials in its charts. The axes stay those of all of them.
Study withFirstCurves(Study study, std::size_t count);

/// Those that the setup asks for, or else the usual ones for this system.
std::vector<ChartKind> chartsFor(const Plan& plan, const ChartSetup& setup);

/// Returns nothing if cancelled.
std::optional<Study> study(const Plan& plan, ChartSetup setup, const Progress& progress = {});
/// Only the true solution, for as long as the trials would run. Where no chart could show it, one against
/// time does.
std::optional<Study> studyWithoutCurves(Plan plan, ChartSetup setup, const Progress& progress = {});

/// The title or else the equations, with the step.
Message headline(const Plan& plan, Message title);

} // namespace dtlab
