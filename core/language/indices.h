#pragma once

#include "core/base/result.h"
#include "core/language/syntax.h"
#include "core/language/vocabulary.h"

// The index of a family's member: its value, and the name that it gives the member.

namespace dtlab {

/// The value of the term at `top`, which must be whole, and made of numbers and the vocabulary's constants.
Result<int> wholeNumberOf(const Expression& expression, int top, const Vocabulary& vocabulary);

/// "x7" for x[7].
std::string memberName(const std::string& family, int index);

} // namespace dtlab
