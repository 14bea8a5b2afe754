#pragma once

#include "core/charts/chart.h"
#include "core/equations/plan.h"

namespace dtlab {

/// Each method's stability region, and where the system's eigenvalues times dt fall.
Chart stabilityChart(const Plan& plan);

} // namespace dtlab
