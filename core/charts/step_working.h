#pragma once

#include "core/stepping/run.h"

namespace dtlab {

/// One step, as it was really taken.
struct RecordedStep {
    Row before;
    Row after;
    std::vector<Sample> samples;

    double dt() const { return after.t - before.t; }
};

/// TeX for the method's formula with this step's numbers filled in. Vectors show the components in `shown`.
std::string workingOf(const Trial& trial, const RecordedStep& step, const std::vector<int>& shown);

} // namespace dtlab
