#pragma once

#include "core/base/message.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dtlab {

/// Bytes that are not UTF-8 become U+FFFD.
std::u32string decodeUtf8(std::string_view text);
std::string encodeUtf8(std::u32string_view text);
/// East Asian characters and full-width signs take two cells.
int terminalWidth(std::u32string_view text);

std::string lowerCase(std::string_view text);
std::string_view trimmed(std::string_view text);
std::vector<std::string> split(std::string_view text, char separator);
std::string joined(const std::vector<std::string>& parts, std::string_view separator);
/// "a or b", and "a, b or c".
Message alternatives(const std::vector<std::string>& words);

/// Plain ASCII such as "1.5e-3", "inf" or "nan", in every locale. Nothing if there is more to the text, or
/// if the number is too large to store.
std::optional<double> plainNumber(std::string_view text);
/// The shortest text that reads back as the same number, in every locale.
std::string exactText(double value);
std::string roundedText(double value, int significantDigits);

/// The candidate that `typed` most likely meant, or nothing if none is near.
std::string nearestWord(std::string_view typed, const std::vector<std::string>& candidates);
/// `complaint`, followed by the nearest candidate or, failing that, a short list of them all.
Message withSuggestion(const Message& complaint, std::string_view typed,
                       const std::vector<std::string>& candidates);

} // namespace dtlab
