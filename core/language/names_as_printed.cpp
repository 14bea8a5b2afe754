#include "core/language/names_as_printed.h"

#include "core/base/text.h"
#include "core/language/characters.h"
#include "core/language/compiler.h"

#include <algorithm>
#include <utility>

namespace dtlab {
namespace {

bool isUnitStepWord(const std::string& name)
{
    return name == "heaviside" || name == "Heaviside" || name == "heav" || name == "step" ||
           name == "UnitStep";
}

/// "a·x", and "sin(2·t)".
std::string asProduct(const std::vector<std::string>& pieces)
{
    std::string text = pieces[0];
    bool isInCall = false;
    for (std::size_t i = 1; i < pieces.size(); ++i) {
        const bool opens = functionNamed(pieces[i - 1]).has_value();
        const bool closes = isInCall && (functionNamed(pieces[i]) || pieces[i] == "e");
        text.append(closes ? ")" : "").append(opens ? "(" : "·").append(pieces[i]);
        isInCall = opens || (isInCall && !closes);
    }
    return isInCall ? text + ")" : text;
}

} // namespace

Meaning NamesAsPrinted::meaningOf(const std::string& key) const
{
    return setting_.indices.contains(key) ? Meaning::Constant
           : subscriptOf(key)             ? Meaning::Variable
                                          : setting_.vocabulary.meaningOf(key);
}

void NamesAsPrinted::splitAt(Tokens& tokens, std::size_t at) const
{
    const Token joinedName = tokens[at];
    const std::string name = joinedName.stem();
    if (!setting_.doubts || !joinedName.isName() || functionNamed(name) || name == "pi" || name == "if" ||
        name == "sum" || isUnitStepWord(name))
        return;
    if (meaningOf(nameKey(name)) != Meaning::None) {
        noteWholeName(joinedName);
        return;
    }
    const auto meaning = [this](const std::string& piece) { return meaningOf(piece); };
    std::vector<std::string> pieces = piecesOf(name, meaning, tokens[at + 1].is("^"));
    // Only a variable has a derivative, so whatever stands before one is its coefficient, as in RCv'.
    for (std::size_t cut = 1; pieces.empty() && joinedName.primes() > 0 && cut < name.size(); ++cut)
        if (name[cut - 1] > 0 && meaningOf(name.substr(cut)) == Meaning::Variable)
            pieces = {name.substr(0, cut), name.substr(cut)};
    if (pieces.empty()) {
        noteWholeName(joinedName);
        return;
    }

    pieces.back() += std::string(joinedName.primes(), '\'');
    Tokens split;
    for (const std::string& piece : pieces) {
        Token& token = split.emplace_back(joinedName);
        token.text = piece;
        token.afterSpace = joinedName.afterSpace && split.size() == 1;
        if (piece[0] >= '0' && piece[0] <= '9') {
            token.kind = Token::Kind::Number;
            token.number = plainNumber(piece).value_or(0);
        }
    }
    tokens.insert(tokens.erase(tokens.begin() + static_cast<std::ptrdiff_t>(at)), split.begin(), split.end());

    const bool calls = std::ranges::any_of(
        pieces, [](const std::string& piece) { return functionNamed(piece).has_value(); });
    note(phrase("“%1” is read as %2.").arg(joinedName.text).arg(asProduct(pieces)),
         placeOfTokens(setting_.line, joinedName, joinedName),
         calls || joinedName.primes() > 0 ? std::optional<Rewrite>() : parameterCalled(name));
}

/// A short parameter with a variable's letter in it, such as mgx, may have been meant as a product.
void NamesAsPrinted::noteWholeName(const Token& name) const
{
    constexpr std::size_t longestProduct = 4;
    const Meaning meaning = meaningOf(nameKey(name.text));
    const Place place = placeOfTokens(setting_.line, name, name);
    if (const std::string power = asLostPower(name.text), letter = power.substr(0, 1);
        meaning == Meaning::None && !power.empty() &&
        (meaningOf(letter) == Meaning::Variable || meaningOf(letter) == Meaning::Clock)) {
        note(phrase("“%1” is read as one name.").arg(name.text), place,
             Rewrite{phrase("Read it as %1").arg(power), place, power + " "});
    }
    if (name.text.size() > longestProduct || isSymbol(name.text) ||
        !std::ranges::all_of(name.text, isLatinLetter) || meaning != Meaning::None)
        return;
    std::vector<std::string> letters;
    for (const char letter : name.text)
        letters.emplace_back(1, letter);
    if (std::ranges::none_of(
            letters, [this](const std::string& letter) { return meaningOf(letter) == Meaning::Variable; }))
        return;
    note(phrase("“%1” is read as one name.").arg(name.text), place,
         Rewrite{phrase("Read it as %1").arg(asProduct(letters)), place, joined(letters, " ")});
}

bool NamesAsPrinted::takesIndex(const Token& name, const Tokens& tokens, std::size_t at) const
{
    if (!tokens[at].opensIndex())
        return false;
    const Meaning meaning = meaningOf(nameKey(name.stem()));
    if (meaning != Meaning::None && meaning != Meaning::Constant)
        return meaning == Meaning::Family;
    // Any other name is a family of parameters in m[i], and a factor in k[x[i+1] - x[i]].
    const auto inside = std::span(tokens).subspan(at + 1, std::max(closingOf(tokens, at), at + 1) - at - 1);
    const auto isIndex = [this](const Token& token) {
        return setting_.indices.contains(nameKey(token.text));
    };
    return std::ranges::any_of(inside, isIndex) && std::ranges::all_of(inside, [&](const Token& token) {
               return !token.isName() || meaningOf(nameKey(token.stem())) == Meaning::Constant;
           });
}

std::optional<std::string> NamesAsPrinted::subscriptOf(const std::string& name) const
{
    const std::size_t mark = name.rfind('_');
    if (mark == std::string::npos || mark == 0 || mark + 1 == name.size())
        return std::nullopt;
    const std::string family = nameKey(name.substr(0, mark));
    std::string subscript = name.substr(mark + 1);
    const bool isFamily = setting_.vocabulary.meaningOf(family) == Meaning::Family;
    const bool isNumber = subscript.find_first_not_of("0123456789") == std::string::npos;
    if (setting_.indices.contains(subscript)
            ? isFamily || isSymbol(family)
            : isFamily && (isNumber || setting_.vocabulary.valueOf(subscript)))
        return subscript;
    return std::nullopt;
}

Result<void> NamesAsPrinted::readBracketAfter(const Token& name, bool isMember, const Tokens& tokens,
                                              std::size_t& at) const
{
    const std::size_t closing = tokens[at].is("(") ? closingOf(tokens, at) : tokens.size();
    if (closing == tokens.size() || !setting_.doubts)
        return {};
    const std::string key = nameKey(name.stem());
    const Meaning meaning = isMember ? Meaning::Variable : meaningOf(key);
    const Place place = placeOfTokens(setting_.line, name, tokens[closing]);
    const Token& inside = tokens[at + 1];
    const bool startsWithClock = inside.isName() && meaningOf(nameKey(inside.text)) == Meaning::Clock;
    const bool holdsOneToken = closing == at + 2;

    if (meaning == Meaning::Variable && holdsOneToken && startsWithClock) {
        at = closing + 1;
    } else if (meaning == Meaning::Variable && holdsOneToken && inside.text == "0") {
        return failure(
            phrase(
                "“%1” would multiply by 0. For the value at the start, name a parameter and start from it, as in x(0) = a.")
                .arg(typedAt(place))
                .at(place));
    } else if (meaning == Meaning::None && (key == "delta" || key == "dirac") && startsWithClock) {
        return failure(
            phrase(
                "An impulse cannot be stepped through. Give the jump that it makes as an [[event]], or use a short pulse, such as 100 (1 < t < 1.01).")
                .at(place));
    } else if (meaning == Meaning::Variable && startsWithClock && !tokens[at].afterSpace) {
        note(phrase("“%1” is read as a product. An equation with a delay cannot be stepped.")
                 .arg(typedAt(place)),
             place);
    } else if (meaning != Meaning::Variable && meaning != Meaning::Clock && !tokens[at].afterSpace &&
               (startsWithClock || (holdsOneToken && inside.isName() && inside.primes() == 0))) {
        const std::string argument = nameKey(inside.stem());
        note(phrase("“%1” is read as a product.").arg(typedAt(place)), place,
             Rewrite{phrase("Make “%1” a function").arg(name.text),
                     {},
                     name.text + "(" + argument + ") = " + argument});
    }
    return {};
}

void NamesAsPrinted::skipClockAfterPower(const Token& name, const Tokens& tokens, std::size_t& at) const
{
    if (setting_.doubts && meaningOf(nameKey(name.stem())) == Meaning::Variable && !tokens[at - 1].isName() &&
        tokens[at].is("(") && closingOf(tokens, at) == at + 2 &&
        meaningOf(nameKey(tokens[at + 1].text)) == Meaning::Clock)
        at += 3;
}

std::optional<double> NamesAsPrinted::unitStepOf(const Token& name, const Tokens& tokens,
                                                 std::size_t at) const
{
    if (isUnitStepWord(name.text))
        return 0;
    const bool looksLikeOne = name.text[0] == 'u' || name.text[0] == 'H' || name.text[0] == 'U';
    if (!setting_.doubts || !looksLikeOne || !holdsClock(tokens, at))
        return std::nullopt;
    const Result<double> delay = name.text.size() == 1 ? 0
                                 : name.text[1] == '_' ? evaluate(name.text.substr(2))
                                 : isDecimalDigit(name.text[1]) && closingOf(tokens, at) == at + 2
                                     ? evaluate(name.text.substr(1))
                                     : failure({});
    if (!delay || !std::isfinite(*delay))
        return std::nullopt;
    const Place place = placeOfTokens(setting_.line, name, tokens[closingOf(tokens, at)]);
    note(phrase("“%1” is read as the unit step, which jumps from 0 to 1.").arg(typedAt(place)), place,
         parameterCalled(name.text));
    return *delay;
}

bool NamesAsPrinted::holdsClock(const Tokens& tokens, std::size_t opening) const
{
    const std::size_t closing = closingOf(tokens, opening);
    return closing < tokens.size() &&
           std::ranges::any_of(
               std::span(tokens).subspan(opening, closing - opening),
               [this](const Token& token) {
                   const Meaning meaning = token.isName() ? meaningOf(nameKey(token.text)) : Meaning::None;
                   return meaning == Meaning::Clock || meaning == Meaning::Variable;
               });
}

bool NamesAsPrinted::continuesArgument(const Token& last, const Tokens& tokens, std::size_t at) const
{
    const Token& next = tokens[at];
    const Meaning meaning = meaningOf(nameKey(next.stem()));
    const bool calls = functionNamed(next.text) || meaning == Meaning::Function ||
                       (meaning == Meaning::None && tokens[at + 1].is("("));
    if (!next.isName() || calls || next.primes() > 0 || (next.text == "e" && tokens[at + 1].is("^")))
        return false;
    const Meaning before = last.isName() ? meaningOf(nameKey(last.stem())) : Meaning::Constant;
    return !next.afterSpace || (!last.is(")") && before != Meaning::Variable && before != Meaning::Clock);
}

void NamesAsPrinted::noteBareArgument(const Tokens& tokens, std::size_t first, std::size_t at) const
{
    std::string argument;
    for (const Token& token : std::span(tokens).subspan(first, at - first))
        argument += (argument.empty() || !token.isName() ? "" : " ") + token.text;
    const Place place = placeOfTokens(setting_.line, tokens[first], tokens[at - 1]);
    std::optional<Rewrite> wider;
    const bool divides = tokens[at].is("/") || tokens[at].is("*");
    const Token& last = tokens[divides ? at + 1 : at];
    const bool standsAlone = first == 0 || tokens[first - 1].column < tokens[first].column;
    if (standsAlone && (last.kind == Token::Kind::Number || (last.isName() && !functionNamed(last.text)))) {
        const Place whole = placeOfTokens(setting_.line, tokens[first], last);
        wider = Rewrite{phrase("Take all of %1").arg(typedAt(whole)), whole, "(" + typedAt(whole) + ")"};
    }
    note(phrase("The function without brackets takes %1 as its argument.").arg(argument), place, wider);
}

void NamesAsPrinted::noteDivisor(const Token& first, const Token& last, const Token& end) const
{
    const Place divisor = placeOfTokens(setting_.line, first, last);
    const Place both = placeOfTokens(setting_.line, first, end);
    note(phrase("Only %1 divides. What follows it multiplies.").arg(typedAt(divisor)), divisor,
         Rewrite{phrase("Divide by all of %1").arg(typedAt(both)), both, "(" + typedAt(both) + ")"});
}

void NamesAsPrinted::note(const Message& remark, const Place& place, std::optional<Rewrite> alternative) const
{
    if (setting_.doubts)
        addDoubt(*setting_.doubts, {remark.at(place), std::move(alternative)});
}

} // namespace dtlab
