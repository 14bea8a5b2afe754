#pragma once

#include "core/grading/grade.h"

// The line of a rule that a finding points to. It is 0 if there is none, or if the method is no rule.

namespace dtlab {

/// The last line that does so.
int lineThatSets(const Method& method, Rule::Given given);
int lineThatReads(const Method& method, Rule::Given given);

/// Of the nth call of the force in a step, counting from 0.
int lineOfCall(const Method& method, std::size_t n);
int lineOfLastCall(const Method& method, const ReportCard& card);
/// The last line on which the force is a bare `a`.
int lineOfBareForce(const Method& method);

} // namespace dtlab
