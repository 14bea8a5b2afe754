#pragma once

#include "core/grading/grade.h"

namespace dtlab {

/// The classic mistakes that a method makes, told from how it behaves, from the units in its rule, and from
/// the sums of its tableau. A method that does not graduate has at least one.
std::vector<Finding> findingsOn(const Method& method, const ReportCard& card);

} // namespace dtlab
