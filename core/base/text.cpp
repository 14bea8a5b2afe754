#include "core/base/text.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>
#include <utility>

namespace dtlab {
namespace {

/// Edits needed to turn one word into the other; swapping two neighbours counts as one.
int editDistance(std::string_view a, std::string_view b)
{
    std::vector<int> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    std::vector<int> above;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        const std::vector<int> twoAbove = std::exchange(above, row);
        row[0] = static_cast<int>(i);
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], twoAbove[j - 2] + 1);
        }
    }
    return row.back();
}

} // namespace

std::u32string decodeUtf8(std::string_view text)
{
    std::string valid;
    utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(valid));
    std::u32string result;
    utf8::unchecked::utf8to32(valid.begin(), valid.end(), std::back_inserter(result));
    return result;
}

std::string encodeUtf8(std::u32string_view text)
{
    std::string result;
    utf8::unchecked::utf32to8(text.begin(), text.end(), std::back_inserter(result));
    return result;
}

int terminalWidth(std::u32string_view text)
{
    const auto isWide = [](char32_t c) {
        return (c >= 0x2E80 && c <= 0xD7A3) || (c >= 0xFF01 && c <= 0xFF60);
    };
    return static_cast<int>(std::ssize(text) + std::ranges::count_if(text, isWide));
}

std::string lowerCase(std::string_view text)
{
    std::string result(text);
    for (char& c : result)
        if (c >= 'A' && c <= 'Z')
            c = static_cast<char>(c - 'A' + 'a');
    return result;
}

std::string_view trimmed(std::string_view text)
{
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    return first == std::string_view::npos ? ""
                                           : text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::vector<std::string> split(std::string_view text, char separator)
{
    std::vector<std::string> parts(1);
    for (const char c : text) {
        if (c == separator)
            parts.emplace_back();
        else
            parts.back() += c;
    }
    return parts;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator)
{
    return fmt::format("{}", fmt::join(parts, separator));
}

Message alternatives(const std::vector<std::string>& words)
{
    Message list;
    for (const std::string& word : words)
        list = list.empty()
                   ? verbatim(word)
                   : (&word == &words.back() ? phrase("%1 or %2") : phrase("%1, %2")).arg(list).arg(word);
    return list;
}

std::optional<double> plainNumber(std::string_view text)
{
    // Apple's standard library has no from_chars for a double.
    double value = 0;
    const auto [stop, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    // Not every version of fast_float reports an overflow.
    const bool hasDigits = text.find_first_of("0123456789") != std::string_view::npos;
    if (error == std::errc::invalid_argument || stop != text.data() + text.size() ||
        (hasDigits && std::isinf(value)))
        return std::nullopt;
    return value;
}

std::string exactText(double value)
{
    return fmt::format("{}", value + 0.0); // Adding zero turns -0 into 0.
}

std::string roundedText(double value, int significantDigits)
{
    return fmt::format("{:.{}g}", value + 0.0, significantDigits);
}

std::string nearestWord(std::string_view typed, const std::vector<std::string>& candidates)
{
    const std::string word = lowerCase(typed.substr(0, 64));
    const int allowed = word.size() < 3 ? 0 : std::max(1, static_cast<int>(word.size()) / 3);
    std::string best;
    int bestDistance = allowed + 2;
    for (const std::string& candidate : candidates) {
        const std::string other = lowerCase(candidate.substr(0, 64));
        int distance = editDistance(word, other);
        // A fragment, such as "euler", is a weaker hint than a slip of the finger.
        if (distance > allowed)
            distance = allowed > 0 && other.find(word) != std::string::npos ? allowed + 1 : bestDistance;
        if (distance < bestDistance) {
            bestDistance = distance;
            best = candidate;
        }
    }
    return best;
}

Message withSuggestion(const Message& complaint, std::string_view typed,
                       const std::vector<std::string>& candidates)
{
    constexpr std::size_t longestList = 20;
    if (const std::string nearest = nearestWord(typed, candidates); !nearest.empty())
        return phrase("%1 Did you mean “%2”?").arg(complaint).arg(nearest).at(complaint.place());
    if (candidates.empty() || candidates.size() > longestList)
        return complaint;
    return phrase("%1 Choose from: %2.").arg(complaint).arg(joined(candidates, ", ")).at(complaint.place());
}

} // namespace dtlab
