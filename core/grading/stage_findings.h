#pragma once

#include "core/grading/grade.h"
#include "core/grading/sampling.h"

// Mistakes in the stages of a method: in their weights, their slopes and their times.

namespace dtlab {

/// Of a Runge-Kutta method that gets less than its stages could give.
std::optional<Finding> wastedStage(const Method& method, const ReportCard& card, const Sampling& stages);
/// Slips of the pen that a tableau shows by itself.
std::vector<Finding> slipsIn(const Method& method);
/// Of a method whose order drops where the force depends on time.
Finding wrongTimes(const Method& method, const ReportCard& card, const std::optional<Sampling>& stages);

} // namespace dtlab
