#pragma once

#include "core/charts/trace.h"

// The charts that follow the runs through time.

namespace dtlab {

Chart timeChart(const StudyRuns& runs);
Chart phaseChart(const StudyRuns& runs);
Chart energyChart(const StudyRuns& runs);
/// |E - E0| / |E0|. The true solution shows only where it does not keep its energy.
Chart energyErrorChart(const StudyRuns& runs);
Chart errorChart(const StudyRuns& runs);

/// The axis for a name or an expression, without its range.
Axis axisFor(const Plan& plan, const std::string& name);
/// Whether circles should look round: the axes are alike, in their unit or in how far the true solution goes.
bool suitsEqualAspect(const Chart& chart, const Series& exact);

} // namespace dtlab
