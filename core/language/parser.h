#pragma once

#include "core/base/result.h"
#include "core/language/syntax.h"

namespace dtlab {

Result<Expression> parseExpression(std::string_view text, const Place& origin = {});
Result<Equation> parseEquation(std::string_view text, const Place& origin = {});

} // namespace dtlab
