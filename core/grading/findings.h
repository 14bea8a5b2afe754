#pragma once

#include "core/grading/grade.h"

namespace dtlab {

/// The classic mistakes that a method makes, told from how it behaves and never from how it is
/// written. A method that does not graduate has at least one.
std::vector<Finding> findingsOn(const Method& method, const ReportCard& card);

} // namespace dtlab
