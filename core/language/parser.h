#pragma once

#include "core/base/result.h"
#include "core/language/syntax.h"

namespace dtlab {

Result<Expression> parseExpression(std::string_view text, const Place& origin = {});
/// Before "(", one of the `callables` is a call, and its term has arguments.
Result<Equation> parseEquation(std::string_view text, const Place& origin = {},
                               const std::vector<std::string>& callables = {});
/// One to a line; blank lines and comments are skipped. With `countLines`, places give the line within
/// `text`.
Result<std::vector<Equation>> parseEquations(std::string_view text, const Place& origin,
                                             bool countLines = false);

} // namespace dtlab
