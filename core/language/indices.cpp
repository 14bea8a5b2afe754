#include "core/language/indices.h"

#include "core/language/characters.h"

#include <cmath>
#include <span>

namespace dtlab {

Result<int> wholeNumberOf(const Expression& expression, int top, const Vocabulary& vocabulary)
{
    constexpr int highestIndex = 100'000;
    int first = top;
    while (expression.terms[first].kind == Term::Kind::Operation)
        first = expression.terms[first].a;
    std::vector<double> values;
    const auto valueAt = [&](int term) { return term < first ? std::nan("") : values[term - first]; };
    for (const Term& term : std::span(expression.terms).subspan(first, top + 1 - first)) {
        const std::optional<double> value = term.kind == Term::Kind::Number ? term.number
                                            : term.kind == Term::Kind::Name
                                                ? vocabulary.valueOf(nameKey(term.name))
                                                : calculate(term.operation, valueAt(term.a), valueAt(term.b));
        if (!value)
            return failure(phrase("An index needs the value of “%1”. Add a line such as %1 = 20.")
                               .arg(term.name)
                               .at(expression.placeOf(term)));
        values.push_back(*value);
    }
    if (values.back() != std::round(values.back()) || std::abs(values.back()) > highestIndex)
        return failure(phrase("An index must be a whole number up to %1, not %2.")
                           .arg(highestIndex)
                           .arg(values.back())
                           .at(expression.place));
    return static_cast<int>(values.back());
}

std::string memberName(const std::string& family, int index)
{
    const bool endsInDigit = family.back() >= '0' && family.back() <= '9';
    return family + (index < 0 ? "_minus" : endsInDigit ? "_" : "") + std::to_string(std::abs(index));
}

} // namespace dtlab
