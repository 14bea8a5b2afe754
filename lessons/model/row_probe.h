#pragma once

#include "core/equations/plan.h"
#include "lessons/model/measure.h"

namespace dtlab {

/// The curve that a measurement is of.
Result<Trial> trialFor(const Measure& measure, const Plan& plan);

/// Runs it, and reads the measurement off its rows.
Result<double> measureRun(const Measure& measure, const Plan& plan, const Trial& trial, const Values& earlier,
                          const Progress& progress);

} // namespace dtlab
