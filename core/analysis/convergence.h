#pragma once

#include "core/analysis/reference.h"
#include "core/base/progress.h"

namespace dtlab {

/// A trial's error as its step is halved again and again.
struct Convergence {
    struct Level {
        double dt = 0;
        /// The largest at a few times along the run. At the end alone, errors can cancel by luck.
        double error = 0;
        std::int64_t evaluations = 0;
    };

    std::vector<Level> levels; ///< Longest step first. A run that failed is left out.
    /// Of each run: the trial's own, unless that is very long or its solution is not known.
    double duration = 0;
    bool exact = false; ///< The error is round-off at every step.
    /// The slope of log error against log dt, fitted to the three shortest steps that round-off leaves alone.
    /// There is none unless those lie on a line.
    std::optional<double> order;
    bool forceLeaps = false; ///< Or an event makes the state leap: the usual reason for there being no line.
};

/// Halves the step down to `shortestStep`, or by default until a run takes about 10,000 steps.
Convergence measureConvergence(Trial trial, Reference reference, std::optional<double> shortestStep = {},
                               const Progress& progress = {});

} // namespace dtlab
