#pragma once

#include "core/charts/annotation.h"
#include "core/files/field.h"

namespace dtlab {

/// The key `annotations` of one chart: a list of tables such as { mark = [0, 0], text = "Sun" }.
Field annotationsField(std::vector<ChartAnnotation>& annotations);

const Keywords<LegendPlace>& legendPlaces();

} // namespace dtlab
