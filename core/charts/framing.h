#pragma once

#include "core/charts/chart.h"
#include "core/equations/plan.h"

namespace dtlab {

/// Of one coordinate, over the points that are not gaps; on a log axis, over the positive ones.
std::optional<Range> extentOf(const std::vector<Point>& points, double Point::* coordinate, bool log = false);
std::optional<Range> extentOf(const std::vector<Series>& series, double Point::* coordinate,
                              bool log = false);

/// With a margin on both sides, and never empty.
Range padded(Range range, double share = 0.06);
/// Widened to whole powers of ten.
Range wholeDecades(Range range);
/// Widened to round numbers, so that an axis under a growing curve moves in jumps.
Range rounded(Range range);
/// 1, 2 or 5 times a power of ten, and at least `least`.
double roundStep(double least);
/// For a parameter or a start value: what the system says, or else a round range about its value.
Range sliderRange(const Plan& plan, const std::string& name);

/// A range for the true solution and every curve that stays near it. A curve that explodes
/// is allowed to leave: it must not flatten the others.
Range frameAround(const std::vector<Series>& series, double Point::* coordinate);

/// Overrides the axes with what the user has chosen.
void applyChoice(Chart& chart, const AxesChoice& choice);

} // namespace dtlab
