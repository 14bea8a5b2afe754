#include "core/files/writer.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace dtlab {

std::string tomlKey(std::string_view key)
{
    constexpr std::string_view bare = "abcdefghijklmnopqrstuvwxyz0123456789_-";
    return !key.empty() && lowerCase(key).find_first_not_of(bare) == std::string::npos ? std::string(key)
                                                                                       : tomlText(key);
}

std::string tomlText(std::string_view text)
{
    std::string quoted = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\')
            quoted += {'\\', c};
        else if (c == '\n')
            quoted += "\\n";
        else if (static_cast<unsigned char>(c) < ' ' || c == '\x7F')
            quoted += fmt::format("\\u{:04X}", static_cast<int>(c));
        else
            quoted += c;
    }
    return quoted + '"';
}

std::string tomlFlag(bool flag)
{
    return flag ? "true" : "false";
}

std::string fractionOrDecimal(double number)
{
    const std::string decimal = exactText(number);
    const double denominator = std::round(1 / number);
    const bool isUnitFraction =
        decimal.size() > 12 && std::abs(denominator) < 1e6 && 1 / denominator == number;
    return isUnitFraction ? fmt::format("{}1/{}", number < 0 ? "-" : "", std::abs(denominator)) : decimal;
}

std::string tomlNumber(double number)
{
    const std::string text = fractionOrDecimal(number);
    return text.find('/') == std::string::npos ? text : tomlText(text);
}

std::string tomlList(const std::vector<std::string>& items)
{
    constexpr std::size_t longestLine = 90;
    const std::string oneLine = "[" + joined(items, ", ") + "]";
    return oneLine.size() <= longestLine ? oneLine : "[\n    " + joined(items, ",\n    ") + ",\n]";
}

std::string tomlNumbers(std::span<const double> numbers)
{
    std::vector<std::string> items(numbers.size());
    std::ranges::transform(numbers, items.begin(), tomlNumber);
    return tomlList(items);
}

std::string csvText(std::string_view text)
{
    // Where the decimal sign is a comma, Excel cuts cells at semicolons, and then overlooks our quotes.
    constexpr std::string_view mayEndCell = ";\t\r\n";
    constexpr std::string_view startsFormula = "=+-@";
    std::string field = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
    bool mayStartCell = false;
    for (const char c : text) {
        if (mayStartCell && startsFormula.find(c) != std::string_view::npos)
            field += '\'';
        field.append(c == '"' ? 2 : 1, c);
        mayStartCell = mayEndCell.find(c) != std::string_view::npos || (mayStartCell && c == '"');
    }
    return field.find_first_of(",\"\r\n") == std::string::npos ? field : '"' + field + '"';
}

} // namespace dtlab
