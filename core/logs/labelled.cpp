#include "core/logs/labelled.h"

#include "core/logs/lines.h"

#include <algorithm>
#include <map>

namespace dtlab {
namespace {

struct LabelledLine {
    std::vector<std::string> labels;
    std::vector<std::string_view> cells; ///< Empty after a label that has no number.
    int numbers = 0;
    bool isMarked = false; ///< By an = or a colon before a number, or by a tuple.
    bool isJson = false;
};

class LineScanner {
public:
    explicit LineScanner(std::string_view line)
        : line_(line), hasPoints_(line.find('.') != std::string_view::npos)
    {
    }

    LabelledLine run()
    {
        while (at_ < line_.size()) {
            if (startsNumber())
                readNumber();
            else if (isWordCharacter(peek()))
                readWord();
            else
                readSign(line_[at_++]);
        }
        closeLabel();
        result_.isJson = line_.starts_with("{\"");
        return result_;
    }

private:
    static bool isFigure(char c) { return c >= '0' && c <= '9'; }
    static bool isWordCharacter(char c)
    {
        return c == '_' || (c & 0x80) != 0 || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
    }

    bool startsNumber() const
    {
        const std::size_t sign = comes("−") ? 3 : peek() == '-' || peek() == '+' ? 1 : 0;
        return isFigure(peek(sign)) || (peek(sign) == '.' && isFigure(peek(sign + 1)));
    }

    void readNumber()
    {
        const std::size_t start = at_;
        at_ += comes("−") ? 3 : 1;
        bool isStamp = false; // 12:00:01.5 or 2024-05-01
        for (;; ++at_) {
            const bool goesOn = isFigure(peek(1));
            const bool isExponent = (peek() | 0x20) == 'e' &&
                                    (goesOn || ((peek(1) == '-' || peek(1) == '+') && isFigure(peek(2))));
            const bool isDecimalComma = peek() == ',' && goesOn && !hasPoints_ &&
                                        (isLabelled_ || !enclosing_.empty()) &&
                                        line_.find("\":") == std::string_view::npos;
            const bool joinsStamp = goesOn && (peek() == ':' || peek() == '-' || peek() == '/');
            isStamp = isStamp || joinsStamp;
            at_ += isExponent ? 1 : 0;
            if (!isFigure(peek()) && peek() != '.' && !isExponent && !isDecimalComma && !joinsStamp)
                break;
        }
        if (!isStamp)
            addCell(line_.substr(start, at_ - start - (line_[at_ - 1] == '.' ? 1 : 0)),
                    comes("ms") ? " ms" : "");
        while (isWordCharacter(peek()) || (peek() == '/' && isWordCharacter(peek(1)))) // Its unit.
            ++at_;
    }

    void readWord()
    {
        const std::size_t start = at_;
        while (isWordCharacter(peek()) || isFigure(peek()) || peek() == '\'' ||
               (peek() == '.' && isWordCharacter(peek(1))))
            ++at_;
        std::string_view word = line_.substr(start, at_ - start);
        word.remove_suffix(start > 0 && line_[start - 1] == '\'' && word.ends_with('\'') ? 1 : 0);
        if (isLabelled_ && (word == "inf" || word == "Infinity")) {
            addCell("inf", "");
            return;
        }
        closeLabel();
        label_ = word;
    }

    void readSign(char c)
    {
        if (c == '=' || c == ':') {
            isLabelled_ = !label_.empty();
        } else if (c == '(' || c == '[' || c == '{' || c == '<') {
            // In pos=Vector3(1, 2, 3), the name of the type is no label.
            const bool isType = !isLabelled_ && !result_.cells.empty() && result_.cells.back().empty() &&
                                at_ > 1 && line_[at_ - 2] != ' ';
            enclosing_.push_back(isType ? result_.labels.back() : label_);
            label_.clear();
            isLabelled_ = false;
        } else if ((c == ')' || c == ']' || c == '}' || c == '>') && !enclosing_.empty()) {
            enclosing_.pop_back();
        } else if (c == ',' && !enclosing_.empty() && at_ > 1 && isFigure(line_[at_ - 2])) {
            result_.isMarked = true;
        }
    }

    void addCell(std::string_view cell, const char* unit)
    {
        const std::string outer = enclosing_.empty() ? "" : enclosing_.back();
        const bool isComponent = label_.empty() || (label_.size() == 1 && (label_[0] | 0x20) >= 'x');
        result_.labels.push_back((isComponent && !outer.empty() ? outer : label_) + unit);
        result_.cells.push_back(cell);
        ++result_.numbers;
        result_.isMarked = result_.isMarked || isLabelled_;
        label_.clear();
        isLabelled_ = false;
    }

    /// x=nan keeps its place in the row, so that it is reported there.
    void closeLabel()
    {
        if (isLabelled_) {
            result_.labels.push_back(label_);
            result_.cells.emplace_back();
        }
        isLabelled_ = false;
    }

    char peek(std::size_t ahead = 0) const { return at_ + ahead < line_.size() ? line_[at_ + ahead] : '\0'; }
    bool comes(std::string_view part) const { return line_.substr(at_).starts_with(part); }

    std::string_view line_;
    bool hasPoints_;
    std::size_t at_ = 0;
    std::string label_;
    bool isLabelled_ = false;
    std::vector<std::string> enclosing_; ///< The label of each bracket that is open.
    LabelledLine result_;
};

/// The cells under these names; none if the line is no row. A record of JSON may have its keys in any order,
/// and further ones, and may lack one.
std::vector<std::string_view> cellsUnder(const std::vector<std::string>& names, LabelledLine line)
{
    if (line.labels == names || !line.isJson)
        return line.labels == names ? line.cells : std::vector<std::string_view>();
    std::vector<std::string_view> cells(names.size());
    std::size_t found = 0;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const auto label = std::ranges::find(line.labels, names[i]);
        if (label == line.labels.end())
            continue;
        cells[i] = line.cells[label - line.labels.begin()];
        *label = "\n"; // So that the next component of a vector finds the next cell.
        ++found;
    }
    return found + 1 >= names.size() && found > 2 ? cells : std::vector<std::string_view>();
}

LabelledLine scanned(std::string_view line)
{
    return line.starts_with('#') ? LabelledLine() : LineScanner(line).run();
}

} // namespace

std::optional<Tabulated> tabulated(std::string_view text)
{
    constexpr int linesSampled = 600;
    std::map<std::pair<std::vector<std::string>, bool>, int> numbersBy;
    forEachLine(text, [&](std::string_view typed, int number) {
        if (const LabelledLine line = scanned(typed); line.numbers > 0)
            numbersBy[{line.labels, line.isMarked}] += line.numbers;
        return number < linesSampled;
    });
    const auto commonest =
        std::ranges::max_element(numbersBy, {}, [](const auto& entry) { return entry.second; });
    if (commonest == numbersBy.end() || !commonest->first.second)
        return std::nullopt;

    Tabulated table{commonest->first.first};
    forEachLine(text, [&](std::string_view typed, int) {
        const std::vector<std::string_view> cells = cellsUnder(table.names, scanned(typed));
        for (std::size_t i = 0; i < cells.size(); ++i)
            table.text.append(i == 0 ? "" : "\t").append(cells[i]);
        table.text += '\n';
        return true;
    });
    return table;
}

} // namespace dtlab
