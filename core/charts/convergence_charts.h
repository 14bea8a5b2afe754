#pragma once

#include "core/charts/trace.h"

namespace dtlab {

/// Error against the step, or for ChartKind::WorkPrecision, against force evaluations.
Chart convergenceChart(ChartKind kind, StudyRuns& runs);

} // namespace dtlab
