#pragma once

#include "core/code/code_syntax.h"
#include "core/code/variables.h"

// How the code uses its loops, names and functions, as far as its text tells without following the data.

namespace dtlab::code {

/// The array that a loop goes through, if it names one: ps, for `&mut ps`, `enumerate(ps)` and `ps.iter()`.
const Expr* containerIn(const Expr& source);
/// Whether some array is indexed both by this variable and by an outer one, as in x[j] - x[i].
bool countsPartners(const Statement& loop, const std::string& variable, const Variables::Frame& outer);

/// Whether some line assigns to the name or to a part of it; with `membersOnly`, to a part of it.
bool assignsWithin(const Statements& body, const std::string& name, bool membersOnly);
/// Whether the assigned name stands for an object whose members are used, rather than for a copy of a value.
bool namesObject(const Statement& assignment, const Statements& around);

/// 0 for a function that is better left as one call: it returns in several places, or fills an array.
std::size_t valuesReturnedBy(const Statement& function);
/// The k1 of derivs(t, y, k1): an array, or a reference, that some line around the call computes with, and
/// that no line there or in the step assigns.
std::vector<const Expr*> outputsOf(const Expr& call, const Statements& around, const Statements& step);

} // namespace dtlab::code
