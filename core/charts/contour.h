#pragma once

#include "core/charts/chart.h"

namespace dtlab {

/// The outline of where `f` is positive within a box, as closed loops parted by gaps.
std::vector<Point> outlineOf(const std::function<double(double x, double y)>& f, Range x, Range y, int cells);

} // namespace dtlab
