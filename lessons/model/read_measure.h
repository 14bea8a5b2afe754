#pragma once

#include "core/files/reader.h"
#include "lessons/model/measure.h"

namespace dtlab {

/// One entry of a step's `measure`. The step's controls and code must be in `setup` already.
Measure readMeasure(Reader& in, const Node& entry, const Setup& setup);

} // namespace dtlab
