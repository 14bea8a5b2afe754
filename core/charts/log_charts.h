#pragma once

#include "core/charts/chart.h"
#include "core/logs/identify.h"

namespace dtlab {

/// The log over the true solution and the nearest candidates, and how far each of those is from it.
std::vector<Chart> logCharts(const Trajectory& log, const Identification& result);

} // namespace dtlab
