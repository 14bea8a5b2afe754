#pragma once

#include "core/analysis/convergence.h"
#include "core/charts/chart.h"
#include "core/experiment/plan.h"

namespace dtlab {

/// One for each trial.
std::vector<Convergence> convergenceOf(const Plan& plan, const Progress& progress = {});

/// Error against the step, or for ChartKind::WorkPrecision, against force evaluations.
Chart convergenceChart(ChartKind kind, const Plan& plan, const std::vector<Convergence>& results);

} // namespace dtlab
