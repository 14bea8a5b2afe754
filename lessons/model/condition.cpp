#include "lessons/model/condition.h"

#include "core/base/text.h"

#include <algorithm>

namespace dtlab {
namespace {

struct Chain {
    std::vector<double> values;
    std::vector<std::string> signs;
};

Result<Chain> chainOf(const Condition& condition, const Values& measured)
{
    const std::string& text = condition.text;
    Chain chain;
    for (std::size_t from = 0;;) {
        const std::size_t sign = text.find_first_of("<>", from);
        const Result<double> value =
            evaluate(trimmed(text.substr(from, sign - from)), measured, condition.place);
        if (!value)
            return failure(value.error());
        chain.values.push_back(*value);
        if (sign == std::string::npos)
            break;
        chain.signs.push_back(text.substr(sign, text[sign + 1] == '=' ? 2 : 1));
        from = sign + chain.signs.back().size();
    }
    if (chain.signs.empty())
        return failure(phrase("A condition compares numbers with <, <=, > or >=.").at(condition.place));
    return chain;
}

} // namespace

Result<bool> Condition::holds(const Values& measured) const
{
    return chainOf(*this, measured).map([](const Chain& chain) {
        for (std::size_t i = 0; i < chain.signs.size(); ++i) {
            const double left = chain.values[i];
            const double right = chain.values[i + 1];
            const bool strictly = chain.signs[i][0] == '<' ? left < right : left > right;
            const bool equally = chain.signs[i].size() == 2 && left == right;
            if (!strictly && !equally)
                return false;
        }
        return true;
    });
}

std::string Condition::withNumbers(const Values& measured) const
{
    const Chain chain = chainOf(*this, measured).value_or(Chain{});
    std::string result;
    for (std::size_t i = 0; i < chain.values.size(); ++i)
        result += (i > 0 ? " " + chain.signs[i - 1] + " " : "") + roundedText(chain.values[i], 6);
    return result;
}

std::vector<Condition> readConditions(Reader& in, const Node& table)
{
    std::vector<Condition> conditions;
    for (const Node& entry : in.entries(table))
        conditions.push_back({entry.key, in.text(entry), entry.place});
    return conditions;
}

bool allHold(const std::vector<Condition>& conditions, const Values& measured)
{
    return std::ranges::all_of(
        conditions, [&](const Condition& condition) { return condition.holds(measured).value_or(false); });
}

Result<int> countHolding(const std::vector<Condition>& conditions, const Values& measured)
{
    int count = 0;
    for (const Condition& condition : conditions) {
        const Result<bool> holds = condition.holds(measured);
        if (!holds)
            return failure(holds.error());
        count += *holds ? 1 : 0;
    }
    return count;
}

} // namespace dtlab
