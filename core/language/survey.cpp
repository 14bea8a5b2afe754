#include "core/language/survey.h"

#include "core/language/characters.h"
#include "core/language/derivatives.h"
#include "core/language/prose.h"
#include "core/language/stated_values.h"

#include <algorithm>
#include <utility>

namespace dtlab {
namespace {

using Purpose = SurveyedClause::Purpose;

/// Whether the name at `at` has primes, on it or after its index.
bool isPrimed(const Tokens& side, std::size_t at)
{
    const bool hasIndex = at + 1 < side.size() && side[at + 1].opensIndex();
    const std::size_t after = hasIndex ? closingOf(side, at + 1) + 1 : at + 1;
    return side[at].isName() && (side[at].primes() > 0 || (after < side.size() && side[after].is("'")));
}

/// What stands in the brackets of a side that is nothing but NAME(...).
std::optional<Tokens> argumentsOf(const Tokens& side)
{
    const std::size_t opening = lengthOfName(side);
    if (opening == 0 || opening + 2 >= side.size() || !side[opening].is("(") ||
        closingOf(side, opening) + 1 != side.size())
        return std::nullopt;
    return Tokens(side.begin() + static_cast<std::ptrdiff_t>(opening) + 1, side.end() - 1);
}

class Surveyor {
public:
    Surveyor(std::vector<SurveyedClause> clauses, const Values& given)
        : survey_{.clauses = std::move(clauses), .constants = given}
    {
        for (const auto& [name, value] : given)
            survey_.parameters.insert(name);
    }

    Result<Survey> run()
    {
        return readLeibnizForms()
            .map([this] {
                readDifferentialForms();
                for (SurveyedClause& clause : survey_.clauses)
                    clause.purpose = purposeOf(clause);
                findFamilies();
                findVariables();
                dropUnits(survey_);
                readValuesAtAMoment(survey_);
                for (SurveyedClause& clause : survey_.clauses)
                    settlePurpose(clause);
                findConstants();
            })
            .map([this] { return survey_; });
    }

private:
    Result<void> readLeibnizForms()
    {
        std::set<std::string> names = survey_.parameters;
        for (const Clause& clause : survey_.clauses)
            if (clause.sides[0].size() == 1)
                names.insert(nameKey(clause.sides[0][0].stem()));
        for (Clause& clause : survey_.clauses) {
            for (Tokens& side : clause.sides) {
                const bool isLeft = &side == clause.sides.data();
                const auto isName = [&](const std::string& text) {
                    return !isLeft && text != "d" && names.contains(nameKey(text));
                };
                for (const Token& by : useLagrangeNotation(side, isName)) {
                    if (!survey_.clock.empty() && survey_.clock != nameKey(by.text))
                        return failure(
                            phrase(
                                "The derivatives are by both %1 and %2. There can be one independent variable.")
                                .arg(prettyName(survey_.clock))
                                .arg(by.text)
                                .at(placeOfTokens(clause.place, by, by)));
                    survey_.clock = nameKey(by.text);
                }
            }
            if (const auto order = readBracketedOrder(clause.sides[0])) {
                const Place place = placeOfTokens(clause.place, order->first, order->second);
                survey_.doubts.push_back(
                    {phrase("“%1” is read as a derivative.").arg(typedAt(place)).at(place)});
            }
        }
        return {};
    }

    /// Only where nothing else is a derivative, so that a quantity called dx keeps its meaning.
    void readDifferentialForms()
    {
        bool hasDerivative = false;
        forEachName([&](const SurveyedClause& clause, const Tokens& side, std::size_t at) {
            hasDerivative = hasDerivative || (isPrimed(side, at) && !argumentsOf(clause.sides[0]));
        });
        for (Clause& clause : survey_.clauses)
            if (const std::string by =
                    hasDerivative || !survey_.clock.empty() ? "" : divideByDifferential(clause.sides);
                !by.empty())
                survey_.clock = by;
    }

    /// As far as its shape tells.
    Purpose purposeOf(const Clause& clause)
    {
        const Tokens& left = clause.sides[0];
        if (clause.kind != Clause::Kind::Equation)
            return clause.kind == Clause::Kind::Parameter ? Purpose::Parameter
                   : clause.kind == Clause::Kind::Start   ? Purpose::StartValue
                                                          : Purpose::Domain;
        const bool primed = isPrimed(left, 0);
        if (lengthOfName(left) == left.size())
            return primed ? Purpose::Derivative : Purpose::Quantity;
        const std::optional<Tokens> inside = argumentsOf(left);
        if (!inside)
            return Purpose::Derivative;

        // y(0), y(pi/2) and y(t0) are starts; y(t), g(u) and f(t, y) are not.
        const auto isPlainName = [](const Token& token) {
            return token.isName() && token.primes() == 0 && nameKey(token.text) != "pi" && token.text != "e";
        };
        const bool namesOnly = std::ranges::all_of(
            *inside, [&](const Token& token) { return isPlainName(token) || token.is(","); });
        const std::string argument = nameKey(inside->front().text);
        if (namesOnly && primed && inside->size() == 1 && !argument.ends_with('0') && argument != "a") {
            survey_.clock = survey_.clock.empty() ? argument : survey_.clock;
            return Purpose::Derivative;
        }
        if (namesOnly && !primed && !functionNamed(left[0].text))
            return Purpose::Function;
        // y'(1 + t) = y and sin(y') = t are equations.
        const bool moves = std::ranges::any_of(*inside, [&](const Token& token) {
            return token.isName() && (token.primes() > 0 || token.text == "t" || token.text == "x" ||
                                      token.text == left[0].stem());
        });
        return moves || functionNamed(left[0].text) ? Purpose::Derivative : Purpose::StartValue;
    }

    /// Of x_i on a line with that index, the family x; of any other name, itself.
    static std::string familyOrName(const Token& name, const Clause& clause)
    {
        const std::string stem = name.stem();
        const std::string subscript = clause.range ? "_" + clause.range->index.text : "";
        return nameKey(stem.ends_with(subscript) ? stem.substr(0, stem.size() - subscript.size()) : stem);
    }

    static bool hasIndex(const Tokens& side, std::size_t at, const Clause& clause)
    {
        return (at + 1 < side.size() && side[at + 1].opensIndex()) ||
               familyOrName(side[at], clause) != nameKey(side[at].stem());
    }

    void findFamilies()
    {
        for (const SurveyedClause& clause : survey_.clauses)
            if (const Tokens& left = clause.sides[0];
                (lengthOfName(left) == left.size() || argumentsOf(left)) && hasIndex(left, 0, clause) &&
                clause.purpose != Purpose::Derivative)
                survey_.families.insert(familyOrName(left[0], clause));
    }

    template <class Use>
    void forEachName(const Use& use) const
    {
        for (const SurveyedClause& clause : survey_.clauses)
            for (const Tokens& side : clause.sides)
                for (std::size_t at = 0; at < side.size(); ++at)
                    if (side[at].isName())
                        use(clause, side, at);
    }

    /// A variable is a name with a derivative. A name alone before "=" has one only if it is on the right.
    void findVariables()
    {
        forEachName([this](const SurveyedClause& clause, const Tokens& side, std::size_t at) {
            const std::string name = familyOrName(side[at], clause);
            const bool leads = &side == clause.sides.data() && at == 0;
            if (!isPrimed(side, at) || clause.purpose == Purpose::StartValue)
                plain_.insert(name);
            else
                primed_.insert(name);
            if (leads && clause.purpose == Purpose::Derivative && lengthOfName(side) == side.size())
                explicit_.insert(name);
            if (leads && (clause.purpose == Purpose::Quantity || clause.purpose == Purpose::Parameter))
                defined_.insert(name);
        });
        forEachName([this](const SurveyedClause& clause, const Tokens& side, std::size_t at) {
            const std::string name = familyOrName(side[at], clause);
            const bool isOwnDerivative =
                clause.purpose == Purpose::Quantity && name == familyOrName(clause.sides[0][0], clause);
            // After an explicit derivative, a prime may be a slip, which must not make a variable.
            const bool declares =
                &side == clause.sides.data() || lengthOfName(clause.sides[0]) != clause.sides[0].size();
            if (!isPrimed(side, at) ||
                (!isOwnDerivative && (clause.purpose != Purpose::Derivative || !declares)))
                return;
            const bool indexed = hasIndex(side, at, clause) && (clause.range || side[at].primes() == 0);
            const std::size_t mark = name.rfind('_');
            if (indexed)
                survey_.families.insert(variableIn(name));
            if (indexed || mark == std::string::npos || !isRangedFamily(name.substr(0, mark)))
                survey_.variables.insert(variableIn(name));
        });
    }

    /// So that x_1' = ..., beside a line for x_i', is one of the family.
    bool isRangedFamily(const std::string& name) const
    {
        return std::ranges::any_of(survey_.clauses, [&](const Clause& clause) {
            return clause.range && std::ranges::any_of(clause.sides[0], [&](const Token& token) {
                       return token.isName() && familyOrName(token, clause) == name;
                   });
        });
    }

    /// The x of mx'', where nothing else speaks of mx and something speaks of x.
    std::string variableIn(const std::string& name) const
    {
        const auto hasValue = [this](const std::string& key) {
            return survey_.parameters.contains(key) || defined_.contains(key);
        };
        if (plain_.contains(name) || survey_.parameters.contains(name) || isSymbol(name))
            return name;
        for (std::size_t cut = 1; cut < name.size(); ++cut) {
            const std::string coefficient = name.substr(0, cut);
            const std::string rest = name.substr(cut);
            const auto endsWithIt = [&](const std::string& other) {
                return other != name && other.ends_with(rest) &&
                       (other == rest || !survey_.parameters.contains(other));
            };
            const bool isCoefficient = hasValue(coefficient) || coefficient == "t" || coefficient == "x";
            const bool isMentioned =
                std::ranges::any_of(plain_, endsWithIt) || std::ranges::any_of(primed_, endsWithIt);
            if (!isSymbol(rest) || rest[0] <= '9' || rest[0] == '_' || rest == "t" ||
                defined_.contains(rest) || (explicit_.contains(name) && explicit_.contains(rest)) ||
                (cut > 2 && !isSymbol(coefficient) && !isCoefficient))
                continue;
            // px' = -x, where x has a value and p has none, is an equation for px.
            const bool isParameter =
                explicit_.contains(name) && survey_.parameters.contains(rest) && !isCoefficient;
            if ((isMentioned || (hasValue(coefficient) && hasValue(rest))) && !isParameter)
                return rest;
        }
        return name;
    }

    void settlePurpose(SurveyedClause& clause)
    {
        const Token& first = clause.sides[0][0];
        const std::string name = familyOrName(first, clause);
        const bool isVariable = survey_.variables.contains(name);
        const bool isSingle = !survey_.families.contains(name);
        const bool hasDerivative = std::ranges::any_of(clause.sides.back(), [&](const Token& token) {
            return token.primes() > 0 && nameKey(token.stem()) == name;
        });
        const std::size_t mark = name.rfind('_');
        const bool isMember = mark != std::string::npos && survey_.families.contains(name.substr(0, mark));
        const std::optional<Tokens> inside = argumentsOf(clause.sides[0]);
        const bool ofClock = inside && survey_.meaningOf(nameKey(inside->front().text)) == Meaning::Clock;

        if (clause.purpose == Purpose::Function && isVariable && !ofClock)
            clause.purpose = Purpose::StartValue;
        else if ((clause.purpose == Purpose::Function || clause.purpose == Purpose::Quantity) && isVariable &&
                 isSingle && hasDerivative)
            clause.purpose = Purpose::Derivative;
        else if (clause.purpose == Purpose::Function)
            survey_.functions.insert(name);
        else if (clause.purpose == Purpose::Quantity && isSingle && !isMember)
            survey_.quantities.insert(name);
        else if (clause.purpose == Purpose::Parameter)
            survey_.parameters.insert(name);
    }

    /// In the order of the text, which is enough for N = 20 and M = N + 1.
    void findConstants()
    {
        for (const SurveyedClause& clause : survey_.clauses) {
            if ((clause.purpose != Purpose::Quantity && clause.purpose != Purpose::Parameter) ||
                clause.sides[0].size() > 1)
                continue;
            const Place right =
                placeOfTokens(clause.place, clause.sides.back().front(), clause.sides.back().back());
            if (const Result<double> value = evaluate(typedAt(right), survey_.constants))
                survey_.constants.try_emplace(nameKey(clause.sides[0][0].text), *value);
        }
    }

    Survey survey_;
    std::set<std::string> plain_;    ///< Names that occur without a prime, or have a start value.
    std::set<std::string> primed_;   ///< Names that occur with one.
    std::set<std::string> explicit_; ///< Those whose derivative stands alone before "=".
    std::set<std::string> defined_;
};

} // namespace

Meaning Survey::meaningOf(const std::string& key) const
{
    if (families.contains(key))
        return Meaning::Family;
    if (variables.contains(key))
        return Meaning::Variable;
    if (functions.contains(key))
        return Meaning::Function;
    if (key == (clock.empty() ? "t" : clock))
        return Meaning::Clock;
    if (quantities.contains(key))
        return constants.contains(key) ? Meaning::Constant : Meaning::Variable;
    if (parameters.contains(key))
        return Meaning::Constant;
    return key == "x" && clock.empty() ? Meaning::Clock : Meaning::None;
}

Result<Survey> surveyOf(const std::vector<TypedLine>& lines, const Values& given)
{
    std::vector<SurveyedClause> clauses;
    std::vector<Doubt> doubts;
    std::optional<IndexRange> sharedRange;
    std::set<std::string> named;
    for (const auto& [name, value] : given)
        named.insert(name);
    const Result<Formulas> formulas = formulasIn(lines, named);
    if (!formulas)
        return failure(formulas.error());
    doubts = formulas->doubts;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const TypedLine& line = lines[i];
        if (line.place.excerpt.starts_with('@')) {
            doubts.push_back({phrase("XPPAUT’s options are passed over. Set the step and the duration here.")
                                  .at(line.place)});
            continue;
        }
        const Result<std::vector<Clause>> read = clausesOf(line, formulas->byLine[i]);
        if (!read)
            return failure(read.error());
        for (const Clause& clause : *read) {
            if (clause.kind == Clause::Kind::Range && sharedRange)
                return failure(
                    phrase("A range belongs on the line that uses it, as in x[i]' = -x[i], i = 1..20.")
                        .at(clause.place));
            if (clause.kind == Clause::Kind::Range)
                sharedRange = clause.range;
            else
                clauses.push_back({clause});
        }
    }
    for (Clause& clause : clauses)
        if (!clause.range && sharedRange && std::ranges::any_of(clause.sides, [&](const Tokens& side) {
                return sharedRange->isUsedBy(side);
            }))
            clause.range = sharedRange;
    return Surveyor(std::move(clauses), given).run().map([&](Survey survey) {
        survey.doubts.insert(survey.doubts.end(), doubts.begin(), doubts.end());
        return survey;
    });
}

std::size_t lengthOfName(const Tokens& side)
{
    if (!side[0].isName())
        return 0;
    std::size_t end =
        side.size() > 1 && side[1].opensIndex() ? std::min(closingOf(side, 1) + 1, side.size()) : 1;
    while (end < side.size() && side[end].is("'"))
        ++end;
    return end;
}

} // namespace dtlab
