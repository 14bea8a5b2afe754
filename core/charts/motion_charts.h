#pragma once

#include "core/charts/trace.h"

// The charts that follow the runs through time.

namespace dtlab {

Chart timeChart(const Plan& plan, const std::vector<Trace>& traces);
Chart phaseChart(const Plan& plan, const std::vector<Trace>& traces);
Chart energyChart(const Plan& plan, const std::vector<Trace>& traces);
Chart errorChart(const Plan& plan, const std::vector<Trace>& traces);

/// The axis for a name or an expression, without its range.
Axis axisFor(const Plan& plan, const std::string& name);
/// Whether circles should look round: the axes are alike, in their unit or in how far the true solution goes.
bool suitsEqualAspect(const Chart& chart, const Series& exact);

} // namespace dtlab
