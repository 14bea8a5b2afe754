#pragma once

#include "core/base/message.h"

#include <span>
#include <string>
#include <vector>

namespace dtlab {

// Single values, as a person would write them: 0.35 as 0.35.

std::string tomlKey(std::string_view key);
std::string tomlText(std::string_view text);
std::string tomlFlag(bool flag);
/// Reads back as exactly this number. A step such as 1/60 stays a fraction.
std::string fractionOrDecimal(double number);
/// The same, in quotes where it is a fraction.
std::string tomlNumber(double number);
/// The items are TOML already. A long list gets a line for each.
std::string tomlList(const std::vector<std::string>& items);
std::string tomlNumbers(std::span<const double> numbers);

/// One field of a CSV row. Text that a spreadsheet would run as a formula gets an apostrophe before it.
std::string csvText(std::string_view text);

} // namespace dtlab
