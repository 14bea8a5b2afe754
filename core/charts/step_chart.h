#pragma once

#include "core/charts/chart.h"
#include "core/equations/plan.h"

namespace dtlab {

/// For each trial, the geometry of its first step, drawn from the calls to f that it really made.
std::vector<Chart> stepCharts(const Plan& plan);

} // namespace dtlab
