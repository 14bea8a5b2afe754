#pragma once

#include "core/language/syntax.h"

namespace dtlab {

/// TeX that shows an expression as it was read, with just the parentheses that it needs.
std::string toTex(const Expression& expression);
std::string toTex(const Equation& equation);
std::string nameToTex(std::string_view name);
std::string numberToTex(double number, int significantDigits = 15);

} // namespace dtlab
