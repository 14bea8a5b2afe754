#pragma once

#include "core/charts/trace.h"

namespace dtlab {

/// Something to know about one curve.
struct Remark {
    Message who;
    Message what;
};

/// All that comes of running a plan.
struct Study {
    Plan plan;
    std::vector<Chart> charts;
    std::vector<Outcome> outcomes; ///< One for each trial.
    std::vector<Series> paths;     ///< Where each point of the animation truly goes.
    double truthKnownFor = 0;      ///< Infinite, unless the true solution is lost on the way.
    std::vector<Remark> remarks;   ///< Runs that ended early, and methods that lose something on this system.
};

/// Returns nothing if cancelled.
std::optional<Study> study(const Plan& plan, const Progress& progress = {});

/// The experiment's title or else its equations, with the step.
Message headline(const Plan& plan);

} // namespace dtlab
