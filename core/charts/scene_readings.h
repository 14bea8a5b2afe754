#pragma once

#include "core/charts/chart.h"
#include "core/engine/measurements.h"

namespace dtlab {

/// One of a scene's measurements, in the unit that people read it in.
struct Reading {
    ChartKind kind;
    Message quantity;
    std::string unit;
    double (*of)(const Measurements&);
    /// An axis shows at least this much, so that round-off is not magnified into a story.
    double leastSpan = 0;
    bool needsStep = false; ///< It means nothing until a step has been taken.
};

const std::vector<Reading>& sceneReadings();
/// Null for a kind of chart that is no single measurement.
const Reading* readingFor(ChartKind kind);

} // namespace dtlab
