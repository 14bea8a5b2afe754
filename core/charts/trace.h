#pragma once

#include "core/base/progress.h"
#include "core/charts/chart.h"
#include "core/experiment/plan.h"

namespace dtlab {

/// How a trial ended.
struct Outcome {
    std::int64_t steps = 0;
    std::int64_t evaluations = 0;
    double error = 0;       ///< At the end; NaN where the run or the true solution does not get there.
    double energyDrift = 0; ///< (E - E0) / |E0| at the last row; NaN without an energy, or where E0 is zero.
    Message trouble;
};

/// What the charts need to know of one curve, in bounded memory. Only what they will show is filled.
struct Trace {
    Series plot;
    Series plane;
    Series energy;
    Series error;
    std::vector<Series> animation; ///< The path of each point of the animation; only of the true solution.
    double knownFor = std::numeric_limits<double>::infinity(); ///< Likewise.
    Outcome outcome;
};

/// Both return nothing if cancelled.
std::optional<Trace> traceTrial(const Plan& plan, std::size_t index, Reference& reference,
                                const Progress& progress);
std::optional<Trace> traceExact(const Plan& plan, const Trial& like, Reference& reference,
                                const Progress& progress);

Look lookOf(const Plan& plan, std::size_t trial);

} // namespace dtlab
