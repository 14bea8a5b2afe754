#include "core/language/equation_set.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/language/characters.h"
#include "core/language/indices.h"
#include "core/language/parser.h"
#include "core/language/solve.h"
#include "core/language/survey.h"
#include "core/language/tex.h"

#include <algorithm>
#include <utility>

namespace dtlab {
namespace {

using IndexValues = std::map<std::string, double>;

Tokens slice(const Tokens& tokens, std::size_t first, std::size_t end)
{
    return {tokens.begin() + static_cast<std::ptrdiff_t>(first),
            tokens.begin() + static_cast<std::ptrdiff_t>(end)};
}

/// Parses each clause of a Survey, once for each value of its index. The first mistake is kept, and harmless
/// values are returned after it.
class SetReader {
public:
    explicit SetReader(Survey survey) : survey_(std::move(survey))
    {
        set_.doubts = survey_.doubts;
        set_.scope.families = survey_.families;
        vocabulary_.meaningOf = [this](const std::string& key) { return meaningOf(key); };
        vocabulary_.valueOf = [this](const std::string& key) -> std::optional<double> {
            if (!survey_.constants.contains(key))
                return std::nullopt;
            if (std::ranges::count(set_.counts, key) == 0)
                set_.counts.push_back(key);
            return survey_.constants.at(key);
        };
    }

    Result<EquationSet> run()
    {
        for (const SurveyedClause& clause : survey_.clauses)
            readClause(clause);
        if (!error_)
            solve();
        if (error_)
            return failure(*error_);
        chooseClock();
        return set_;
    }

private:
    using Purpose = SurveyedClause::Purpose;

    Meaning meaningOf(const std::string& key) const
    {
        if (std::ranges::count(locals_, key) > 0)
            return Meaning::Variable;
        const Meaning meaning = survey_.meaningOf(key);
        // A lone velocity is also called v, and x7 is a family's member.
        const std::string stem = key.substr(0, key.find_last_not_of("0123456789") + 1);
        const bool isVariable = (key == "v" && survey_.variables.size() == 1 && isOfSecondOrder()) ||
                                (stem != key && survey_.families.contains(stem));
        return meaning == Meaning::None && isVariable ? Meaning::Variable : meaning;
    }

    bool isOfSecondOrder() const
    {
        return std::ranges::any_of(survey_.clauses, [](const Clause& clause) {
            return std::ranges::any_of(clause.sides[0],
                                       [](const Token& token) { return token.primes() == 2; });
        });
    }

    void readClause(const SurveyedClause& clause)
    {
        line_ = clause.place.within(clause.place.excerpt);
        const bool mayChain = clause.purpose == Purpose::StartValue;
        if (clause.sides.size() > 2 && !mayChain) {
            fail(phrase("Put a comma between two equations, or give each a line of its own.")
                     .at(line_.atColumn(clause.sides[1].back().column + clause.sides[1].back().length)));
        } else if (!clause.range) {
            indices_.clear();
            readOnce(clause);
        } else {
            readRange(clause, *clause.range);
        }
    }

    void readRange(const SurveyedClause& clause, const IndexRange& range)
    {
        indices_.clear();
        const Place& place = range.place;
        const Place ownLine = std::exchange(line_, place.within(place.excerpt));
        const auto bound = [&](const Tokens& tokens) {
            const Expression end = parse(tokens);
            return keep(wholeNumberOf(end, end.root(), vocabulary_));
        };
        if (range.first.empty() || range.last.empty())
            fail(phrase("A range counts up by one from 0 or more, as in i = 1..20.").at(place));
        const int first = bound(range.first);
        const int last = bound(range.last);
        if (first < 0 || last < first || (!range.second.empty() && bound(range.second) != first + 1))
            fail(phrase("A range counts up by one from 0 or more, as in i = 1..20.").at(place));
        if (last - first > 2 * limits::variables)
            fail(phrase("A system may have at most %1 variables.").arg(limits::variables).at(place));

        line_ = ownLine;

        const std::string index = nameKey(range.index.text);
        rangeTex_ =
            ",\\; " + nameToTex(index) + " = " + std::to_string(first) + ", \\ldots, " + std::to_string(last);
        indices_ = {{index, std::nan("")}};
        readOnce(clause);
        for (int value = first; value <= last && !error_; ++value) {
            indices_ = {{index, value}};
            readOnce(clause);
        }
        rangeTex_.clear();
        noteFamily(clause, range, typedAt(place));
    }

    void noteFamily(const SurveyedClause& clause, const IndexRange& range, const std::string& typedRange)
    {
        const Tokens& left = clause.sides[0];
        for (const std::string& name : survey_.families) {
            const auto isOfFamily = [&](const Token& token) {
                const std::string key = nameKey(token.stem());
                return token.isName() &&
                       (key.ends_with(name) || key.ends_with(name + "_" + range.index.text));
            };
            if (!survey_.variables.contains(name) || std::ranges::none_of(left, isOfFamily))
                continue;
            if (std::ranges::count(set_.families, name, &Family::name) == 0)
                set_.families.push_back({name});
            Family& family = *std::ranges::find(set_.families, name, &Family::name);
            if (clause.purpose == Purpose::Derivative && family.range.empty()) {
                family.index = range.index.text;
                family.range = typedRange;
            } else if (clause.purpose == Purpose::StartValue && isOfFamily(left[0]) && !error_) {
                const auto primes = static_cast<int>(std::ranges::count(set_.starts.back().name, '\''));
                family.starts[primes] =
                    placeOfTokens(line_, clause.sides.back().front(), clause.sides.back().back());
            }
        }
    }

    /// With a range, it is read first for the echo alone, and then for each index without one.
    void readOnce(const SurveyedClause& clause)
    {
        if (error_)
            return;
        switch (clause.purpose) {
        case Purpose::Derivative: readBalance(clause); break;
        case Purpose::Quantity:
        case Purpose::Parameter: readQuantity(clause); break;
        case Purpose::Function: readFunction(clause); break;
        case Purpose::StartValue: readStart(clause); break;
        case Purpose::Domain: readDomain(clause); break;
        }
    }

    void readBalance(const Clause& clause)
    {
        const Balance balance{parse(clause.sides[0]), parse(clause.sides[1]), clause.place};
        echo(toTex(balance.left) + " = " + toTex(balance.right));
        if (isEcho())
            return;
        echoOfBalance_.push_back(clause.range ? std::nullopt : std::optional(set_.echo.size() - 1));
        slotOfBalance_.push_back(set_.equations.size());
        set_.equations.emplace_back();
        balances_.push_back(balance);
    }

    void readQuantity(const SurveyedClause& clause)
    {
        const Tokens& left = clause.sides[0];
        const Expression name =
            functionNamed(left[0].text) ? Expression{{{Term::Kind::Name, 0, left[0].text}}} : parse(left);
        if (name.terms.size() > 1 || name.terms[0].kind != Term::Kind::Name)
            fail(phrase("An equation needs an “=”, as in x'' = -x or dy/dt = -y.").at(clause.place));
        const Equation quantity{name.terms[0].name, 0, parse(clause.sides[1]),
                                placeOfTokens(line_, left[0], left.back())};
        echo(toTex(name) + " = " + toTex(quantity.value));
        if (!isEcho())
            (clause.purpose == Purpose::Parameter ? set_.parameters : set_.equations).push_back(quantity);
    }

    void readFunction(const Clause& clause)
    {
        const Tokens& left = clause.sides[0];
        const std::string key = nameKey(left[0].text);
        std::vector<std::string> shown;
        for (const Token& token : slice(left, 1, left.size()))
            if (token.isName()) {
                locals_.push_back(nameKey(token.text));
                shown.push_back(nameToTex(token.text));
            }
        if (clause.range || lengthOfName(left) > 1)
            fail(phrase("A function cannot have an index. Make the index one of its arguments.")
                     .at(clause.place));
        if (survey_.variables.contains(key) || survey_.quantities.contains(key) ||
            set_.scope.functions.contains(key))
            fail(phrase("“%1” has two equations.")
                     .arg(left[0].text)
                     .at(placeOfTokens(line_, left[0], left[0])));
        const Expression value = parse(clause.sides[1]);
        set_.scope.functions[key] = {std::exchange(locals_, {}), value};
        echo(nameToTex(key) + "(" + joined(shown, ", ") + ") = " + toTex(value));
    }

    /// y(0) = y'(0) = 0 starts both.
    void readStart(const Clause& clause)
    {
        const Expression value = parse(clause.sides.back());
        std::string tex;
        for (const Tokens& side : std::span(clause.sides).first(clause.sides.size() - 1)) {
            const std::size_t opening = lengthOfName(side);
            const Place place = placeOfTokens(line_, side[0], side.back());
            const bool hasTime = opening + 2 < side.size() && side[opening].is("(") &&
                                 closingOf(side, opening) + 1 == side.size();
            const Expression name = opening == 0 ? value : parse(slice(side, 0, opening));
            if (opening == 0 || name.terms.size() > 1 ||
                (clause.kind == Clause::Kind::Start ? opening < side.size() : !hasTime))
                fail(phrase("Write a start value as in y(0) = 1, with a comma between two.").at(place));
            if (error_)
                return;
            const std::optional<Expression> time =
                hasTime ? std::optional(parse(slice(side, opening + 1, side.size() - 1))) : std::nullopt;
            tex += toTex(name) + "(" + (time ? toTex(*time) : "0") + ") = ";
            if (!isEcho())
                set_.starts.push_back({name.terms[0].name, time, value, place});
        }
        echo(tex + toTex(value));
    }

    /// 0 < t < 2 and t in [0, 2] say how far to go. t > 0 and k > 0 only say where the equation holds.
    void readDomain(const Clause& clause)
    {
        const Tokens& all = clause.sides[0];
        const auto isClock = [this](const Token& token) {
            return survey_.meaningOf(nameKey(token.text)) == Meaning::Clock;
        };
        const auto isBelow = [](const Token& token) { return token.is("<") || token.is("<="); };
        const std::size_t sign = std::ranges::find_if(all, &Token::compares) - all.begin();
        const std::size_t comma = findOutside(all, ",", 3);
        std::vector<Tokens> ends;
        if (all.size() > 5 && isClock(all[0]) && all[1].isWord("in") && comma + 1 < all.size())
            ends = {slice(all, 3, comma), slice(all, comma + 1, all.size() - 1)};
        else if (sign > 0 && sign + 3 < all.size() && isBelow(all[sign]) && isClock(all[sign + 1]) &&
                 isBelow(all[sign + 2]))
            ends = {slice(all, 0, sign), slice(all, sign + 3, all.size())};

        const bool qualifiesDefinition =
            std::ranges::any_of(survey_.clauses, [&](const SurveyedClause& other) {
                return &other + 1 == &clause && other.place.excerpt == line_.excerpt &&
                       (other.purpose == Purpose::Function ||
                        (other.purpose == Purpose::Quantity &&
                         !survey_.constants.contains(nameKey(other.sides[0][0].text))));
            });
        const bool limitsAbove = sign == 1 && all[0].isName() && ends.empty() && isBelow(all[sign]) &&
                                 survey_.meaningOf(nameKey(all[0].text)) != Meaning::Constant;
        const bool hasValueBefore = ends.empty() && findOutside(all, ",") < all.size();
        if (qualifiesDefinition || limitsAbove || hasValueBefore) {
            fail(phrase("To make a value depend on a condition, write it as in if(t < 1, 2, 0).")
                     .at(clause.place));
            return;
        }
        std::vector<double> bounds;
        for (const Tokens& end : ends)
            if (const Result<double> value =
                    end.empty()
                        ? failure({})
                        : evaluate(typedAt(placeOfTokens(line_, end[0], end.back())), survey_.constants);
                value && std::isfinite(*value))
                bounds.push_back(*value);
        if (bounds.size() == 2 && bounds[0] < bounds[1]) {
            if (set_.domain && *set_.domain != std::array{bounds[0], bounds[1]})
                fail(phrase("To make a value depend on a condition, write it as in if(t < 1, 2, 0).")
                         .at(clause.place));
            set_.domain = {bounds[0], bounds[1]};
            echo(toTex(parse(ends[0])) + " \\le " + nameToTex(std::ranges::find_if(all, isClock)->text) +
                 " \\le " + toTex(parse(ends[1])));
        } else {
            addDoubt(set_.doubts, {phrase("“%1” is passed over: it changes nothing in the run.")
                                       .arg(typedAt(clause.place))
                                       .at(clause.place)});
        }
    }

    void solve()
    {
        const Solved solved = keep(solveForHighestDerivatives(balances_));
        set_.scope.definitions = solved.working;
        for (std::size_t i = 0; i < solved.equations.size(); ++i) {
            set_.equations[slotOfBalance_[i]] = solved.equations[i];
            // The solved form shows how the equation was understood.
            if (const std::optional<std::size_t> shown = echoOfBalance_[i]; shown && solved.working.empty())
                set_.echo[*shown] = toTex(solved.equations[i]);
        }
        std::set<std::string> stepped;
        for (const Equation& equation : solved.equations)
            stepped.insert(nameKey(equation.name));
        for (Family& family : set_.families)
            for (int index = 0; index <= lastIndex_ + 1; ++index)
                if (stepped.contains(memberName(family.name, index)))
                    family.members.push_back(index);
        std::erase_if(set_.families,
                      [](const Family& family) { return family.range.empty() || family.members.empty(); });
    }

    void chooseClock()
    {
        set_.clock = survey_.clock.empty() ? "t" : survey_.clock;
        if (!survey_.xMayBeClock() || !firstX_ || usesT_)
            return;
        set_.clock = "x";
        addDoubt(set_.doubts,
                 {phrase("x has no value and there is no t, so x is read as the independent variable.")
                      .at(*firstX_),
                  parameterCalled("x")});
    }

    Expression parse(const Tokens& tokens)
    {
        Expression expression =
            error_ ? Expression{} : keep(parseTokens(tokens, {vocabulary_, line_, indices_, &set_.doubts}));
        termsRead_ += std::ssize(expression.terms);
        if (termsRead_ > limits::terms)
            fail(
                phrase("Written out, the equations may have at most %1 terms.").arg(limits::terms).at(line_));
        if (!indices_.empty() && !isEcho())
            lastIndex_ = std::max(lastIndex_, static_cast<int>(indices_.begin()->second));
        for (const Term& term : expression.terms) {
            if (std::ranges::count(locals_, term.name) > 0)
                continue;
            usesT_ = usesT_ || term.name == "t";
            if (term.name == "x" && !firstX_)
                firstX_ = expression.placeOf(term);
        }
        return error_ ? Expression{{Term{}}} : expression;
    }

    void echo(const std::string& tex)
    {
        if (indices_.empty() || isEcho())
            set_.echo.push_back(tex + rangeTex_);
    }

    bool isEcho() const { return !indices_.empty() && std::isnan(indices_.begin()->second); }

    template <class T>
    T keep(Result<T> result)
    {
        if (!result)
            fail(result.error());
        return std::move(result).value_or(T{});
    }

    void fail(const Message& reason) { error_ = error_.value_or(reason); }

    Survey survey_;
    Vocabulary vocabulary_;
    EquationSet set_;
    std::optional<Message> error_;

    Place line_;
    IndexValues indices_;
    std::string rangeTex_;
    std::vector<std::string> locals_; ///< The parameters of the function that is being read.

    std::vector<Balance> balances_;
    std::vector<std::size_t> slotOfBalance_;
    std::vector<std::optional<std::size_t>> echoOfBalance_;
    std::optional<Place> firstX_;
    bool usesT_ = false;
    int lastIndex_ = 0;
    std::ptrdiff_t termsRead_ = 0;
};

} // namespace

Result<EquationSet> readEquations(const std::vector<TypedLine>& lines, const Values& given)
{
    return surveyOf(lines, given).and_then([](Survey survey) { return SetReader(std::move(survey)).run(); });
}

} // namespace dtlab
