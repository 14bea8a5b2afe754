#include "core/logs/table.h"

#include "core/base/text.h"
#include "core/language/characters.h"
#include "core/logs/labelled.h"
#include "core/logs/lines.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <optional>
#include <span>

namespace dtlab {
namespace {

using Cells = std::vector<std::string_view>;

/// A space stands for any run of spaces.
void splitCells(std::string_view line, char separator, Cells& cells)
{
    cells.clear();
    bool quoted = false;
    for (std::size_t start = 0, i = 0; i <= line.size(); ++i) {
        if (i < line.size() && (line[i] != separator || quoted)) {
            quoted = quoted != (line[i] == '"');
            continue;
        }
        std::string_view cell = trimmed(line.substr(start, i - start));
        if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"')
            cell = trimmed(cell.substr(1, cell.size() - 2));
        if (separator != ' ' || !cell.empty())
            cells.push_back(cell);
        start = i + 1;
    }
}

struct WrittenNumber {
    double value = 0;
    int decimals = 0;
    int digits = 0;
};

/// Returns whether it was negative: by a minus on either side, or by an accountant's brackets.
bool removeSign(std::string_view& cell)
{
    const bool inBrackets = cell.size() > 2 && cell.front() == '(' && cell.back() == ')';
    const bool leads = cell.starts_with('-');
    const bool trails = !leads && cell.ends_with('-');
    cell.remove_prefix(inBrackets || leads || (!trails && cell.starts_with('+')) ? 1 : 0);
    cell.remove_suffix(inBrackets || trails ? 1 : 0);
    return inBrackets || leads || trails;
}

/// Takes a decimal comma, a true minus sign, full-width digits, and the f of 0.5f.
std::optional<WrittenNumber> numberIn(std::string_view cell)
{
    std::string ascii;
    if (std::ranges::any_of(cell, [](char c) { return (c & 0x80) != 0; })) {
        std::u32string characters = decodeUtf8(cell);
        std::ranges::transform(characters, characters.begin(), plainCharacter);
        ascii = encodeUtf8(characters);
        cell = trimmed(ascii);
    }
    const bool negative = removeSign(cell);
    if (cell.size() > 1 && cell.back() == 'f' && cell[cell.size() - 2] <= '9')
        cell.remove_suffix(1);
    std::array<char, 64> plain{};
    if (cell.empty() || cell.size() > plain.size())
        return std::nullopt;
    char* const end = std::ranges::replace_copy(cell, plain.data(), ',', '.').out;

    const std::optional<double> value = plainNumber({plain.data(), end});
    if (!value)
        return std::nullopt;
    WrittenNumber number{negative ? -*value : *value};
    const char* c = plain.data();
    for (bool afterPoint = false; c < end && *c <= '9'; ++c) {
        number.decimals += afterPoint ? 1 : 0;
        afterPoint = afterPoint || *c == '.';
        number.digits += *c > '0' || (*c == '0' && number.digits > 0) ? 1 : 0;
    }
    int exponent = 0;
    if (c + 1 < end)
        std::from_chars(c + (c[1] == '+' ? 2 : 1), end, exponent);
    number.decimals -= std::clamp(exponent, -400, 400);
    return number;
}

std::ptrdiff_t numbersAmong(const Cells& cells)
{
    return std::ranges::count_if(cells, [](std::string_view cell) { return numberIn(cell).has_value(); });
}

/// The one that leaves most cells as numbers, and fewest as anything else. The comma comes late,
/// because it may be a decimal mark.
char separatorOf(std::string_view text)
{
    char best = ',';
    std::ptrdiff_t bestScore = std::numeric_limits<std::ptrdiff_t>::min();
    Cells cells;
    for (const char separator : {'\t', ';', '|', ' ', ','}) {
        std::ptrdiff_t score = 0;
        forEachLine(text, [&](std::string_view line, int number) {
            splitCells(line, separator, cells);
            // Words are harmless. Digits that make no number are the mark of a wrong cut.
            const auto isTorn = [](std::string_view cell) {
                return !cell.empty() && cell[0] <= '9' && cell[0] >= '+' && !numberIn(cell);
            };
            if (const std::ptrdiff_t numbers = numbersAmong(cells); numbers >= 2)
                score += std::max<std::ptrdiff_t>(2 * numbers - 3 * std::ranges::count_if(cells, isTorn), 1);
            return number < 300;
        });
        if (score > bestScore) {
            best = separator;
            bestScore = score;
        }
    }
    return best;
}

/// A spreadsheet's #N/A or #DIV/0! is a cell that has gone wrong, and must not pass for a comment.
bool isCommentLine(std::string_view line)
{
    constexpr std::array errors{"#N/A", "#DIV/", "#VALUE", "#NUM", "#REF", "#NAME"};
    return line.starts_with("//") ||
           (line.starts_with('#') &&
            std::ranges::none_of(errors, [&](const char* error) { return line.starts_with(error); }));
}

void addRow(LogTable& table, const Cells& cells, int line)
{
    table.lines.push_back(line);
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        LogColumn& column = table.columns[i];
        const std::string_view cell = i < cells.size() ? cells[i] : "";
        const std::optional<WrittenNumber> read = numberIn(cell);
        const WrittenNumber number = read.value_or(WrittenNumber{std::numeric_limits<double>::quiet_NaN()});
        column.hasGarbledNumbers =
            column.hasGarbledNumbers || (!read && cell.find_first_of("0123456789") != std::string_view::npos);
        column.values.push_back(number.value);
        column.decimals = std::max(column.decimals, number.decimals);
        column.digits = std::max(column.digits, number.digits);
    }
}

/// With the commas, colons and brackets of Chinese as plain ones.
std::string withPlainPunctuation(std::string_view text)
{
    std::u32string characters = decodeUtf8(text);
    for (char32_t& c : characters)
        c = c == U'、'                                                                  ? U','
            : std::u32string_view(U"，；：＝（）").find(c) != std::u32string_view::npos ? plainCharacter(c)
                                                                                        : c;
    return encodeUtf8(characters);
}

LogTable tableOf(const Tabulated& rows, const std::string& source, std::size_t mostColumns)
{
    LogTable table{source};
    for (const std::string& name : std::span(rows.names).first(std::min(rows.names.size(), mostColumns)))
        table.columns.push_back({name});
    Cells cells;
    forEachLine(rows.text, [&](std::string_view line, int number) {
        splitCells(line, '\t', cells);
        if (!line.empty())
            addRow(table, cells, number);
        return true;
    });
    return table;
}

} // namespace

double LogColumn::grainAt(double value) const
{
    const double byDigits =
        value == 0 ? 0 : std::pow(10, std::floor(std::log10(std::abs(value))) + 1 - digits);
    return std::max(std::pow(10, -decimals), byDigits);
}

Result<LogTable> readLogTable(std::string_view text, const std::string& source)
{
    constexpr std::size_t mostColumns = 256;
    if (trimmed(text).empty())
        return failure(phrase("The file is empty.").at({source}));
    const auto isNearStart = [head = text.substr(0, 20'000)](std::string_view sign) {
        return head.find(sign) != std::string_view::npos;
    };
    const bool isChinese = std::ranges::any_of(std::array{"，", "；", "：", "＝", "、"}, isNearStart);
    const std::string plain = isChinese ? withPlainPunctuation(text) : "";
    text = isChinese ? plain : text;
    if (const std::optional<Tabulated> rows = tabulated(text))
        return tableOf(*rows, source, mostColumns);

    const char separator = separatorOf(text);
    LogTable table{source};
    Cells cells;
    std::string_view header;
    forEachLine(text, [&](std::string_view line, int number) {
        const bool isComment = isCommentLine(trimmed(line));
        splitCells(line, separator, cells);
        const auto isNumber = [](std::string_view cell) { return numberIn(cell).has_value(); };
        if (!table.columns.empty()) {
            if (!isComment && std::ranges::any_of(cells, isNumber))
                addRow(table, cells, number);
        } else if (!isComment && numbersAmong(cells) >= 2 &&
                   (separator != ' ' || 2 * numbersAmong(cells) >= std::ssize(cells))) {
            table.columns.resize(std::min(cells.size(), mostColumns));
            addRow(table, cells, number);
        } else if (cells.size() >= 2 && !cells[1].empty()) {
            header = trimmed(line.substr(std::min(line.find_first_not_of("#/ "), line.size())));
        }
        return true;
    });
    if (table.columns.empty())
        return failure(
            phrase("No rows of numbers were found. A log needs a column for t and one for x.").at({source}));

    splitCells(header, separator, cells);
    if (separator == ' ') // A unit after its name is no column.
        std::erase_if(cells,
                      [](std::string_view cell) { return cell.starts_with('(') || cell.starts_with('['); });
    for (std::size_t i = 0;
         i < std::min(cells.size(), table.columns.size()) && cells.size() + 1 >= table.columns.size(); ++i)
        table.columns[i].name = cells[i];
    return table;
}

} // namespace dtlab
