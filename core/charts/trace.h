#pragma once

#include "core/analysis/convergence.h"
#include "core/base/progress.h"
#include "core/charts/chart.h"
#include "core/equations/plan.h"

namespace dtlab {

/// How a trial ended.
struct Outcome {
    std::int64_t steps = 0;
    std::int64_t evaluations = 0;
    double error = 0;       ///< At the end; NaN where the run or the true solution does not get there.
    double energyDrift = 0; ///< (E - E0) / |E0| at the last row; NaN without an energy, or where E0 is zero.
    Message trouble;
    std::int64_t rejections = 0;
};

/// What the charts need to know of one curve, in bounded memory. Only what they will show is filled.
struct Trace {
    std::vector<Series> plots; ///< One for each thing that the time chart shows.
    Series plane;
    Series energy;
    Series error;
    Series energyError;
    std::vector<Series> animation; ///< The path of each point of the animation; only of the true solution.
    /// For how long the true solution can be computed.
    double knownFor = std::numeric_limits<double>::infinity();
    Outcome outcome;
};

/// What the charts of equations are drawn from.
struct StudyRuns {
    const Plan& plan;
    const ChartSetup& setup;
    const std::vector<Trace>& traces;                    ///< The true solutions first, then the trials.
    Progress progress;                                   ///< For a chart that makes runs of its own.
    std::optional<std::vector<Convergence>> convergence; ///< Two charts share these runs.
};

/// Whether any of the charts has this need.
bool anyNeeds(const std::vector<ChartKind>& charts, TraceNeed need);

/// Both return nothing if cancelled.
std::optional<Trace> traceTrial(const Plan& plan, const ChartSetup& setup, std::size_t index,
                                Reference& reference, const Progress& progress);
std::optional<Trace> traceExact(const Plan& plan, const ChartSetup& setup, const Trial& like,
                                Reference& reference, const Progress& progress);

CurveLook lookOf(const Plan& plan, std::size_t trial);

} // namespace dtlab
