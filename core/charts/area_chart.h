#pragma once

#include "core/charts/chart.h"
#include "core/equations/plan.h"

namespace dtlab {

/// A disc of starts in phase space, and what each method makes of it. `exactPath` sets the scale.
Chart areaChart(const Plan& plan, const Series& exactPath);

} // namespace dtlab
