#include "core/microscope/working.h"

#include "core/base/text.h"
#include "core/language/tex.h"

#include <algorithm>
#include <cmath>

namespace dtlab {
namespace {

/// Anything smaller is round-off, in metres, kilograms and seconds.
constexpr double negligibleQuantity = 1e-11;

/// TeX in that colour.
std::string inHue(Hue hue, const std::string& tex)
{
    return hue == Hue::Plain ? tex : '\\' + keywordFor(hue, hues()).word + '{' + tex + '}';
}

std::string quantityTex(double value, int digits)
{
    return numberToTex(std::abs(value) < negligibleQuantity ? 0 : value, digits);
}

std::string unitTex(const Symbol& symbol)
{
    return symbol.unit.empty() ? "" : R"(\;\mathrm{)" + symbol.unit + "}";
}

std::string rowTex(const Symbol& symbol, std::span<const double> values)
{
    std::vector<std::string> entries;
    for (const double value : values)
        entries.push_back(quantityTex(value, symbol.digits));
    const std::string row = joined(entries, R"(,\,)");
    return inHue(symbol.hue, values.size() == 1 ? row : "(" + row + ")") + unitTex(symbol);
}

bool isWhatEngineHas(double expected, double actual)
{
    return std::abs(expected - actual) <= 1e-7 * std::abs(actual) + 100 * negligibleQuantity;
}

/// In brackets, unless it holds together at least this tightly. A negative number gets them too, unless
/// nothing stands before it.
Filled bracketed(Filled term, Filled::Binding least, bool followsSign)
{
    const auto inBrackets = [](const std::string& tex) { return R"(\left()" + tex + R"(\right))"; };
    const bool isNegativeNumber = term.binding == Filled::Binding::Atom && term.value <= -negligibleQuantity;
    if (term.binding < least)
        term.symbols = inBrackets(term.symbols);
    if (term.binding < least || (followsSign && isNegativeNumber))
        term.numbers = inBrackets(term.numbers);
    return term;
}

} // namespace

Filled::Filled(double constant) : symbols(numberToTex(constant)), numbers(symbols), value(constant) {}

Filled::Filled(std::string itsSymbols, std::string itsNumbers, double itsValue, Filled::Binding itsBinding)
    : symbols(std::move(itsSymbols)), numbers(std::move(itsNumbers)), value(itsValue), binding(itsBinding)
{
}

Filled operator+(const Filled& a, const Filled& b)
{
    const Filled right = bracketed(b, Filled::Binding::Sum, true);
    return {a.symbols + " + " + right.symbols, a.numbers + " + " + right.numbers, a.value + b.value,
            Filled::Binding::Sum};
}

Filled operator-(const Filled& a, const Filled& b)
{
    const Filled right = bracketed(b, Filled::Binding::Product, true);
    return {a.symbols + " - " + right.symbols, a.numbers + " - " + right.numbers, a.value - b.value,
            Filled::Binding::Sum};
}

Filled operator-(const Filled& a)
{
    const Filled negated = bracketed(a, Filled::Binding::Product, true);
    return {"-" + negated.symbols, "-" + negated.numbers, -a.value, Filled::Binding::Sum};
}

Filled operator*(const Filled& a, const Filled& b)
{
    const Filled left = bracketed(a, Filled::Binding::Product, true);
    const Filled right = bracketed(b, Filled::Binding::Product, true);
    return {left.symbols + R"(\,)" + right.symbols, left.numbers + R"( \cdot )" + right.numbers,
            a.value * b.value, Filled::Binding::Product};
}

Filled operator/(const Filled& a, const Filled& b)
{
    const auto fraction = [](const std::string& above, const std::string& below) {
        return R"(\frac{)" + above + "}{" + below + "}";
    };
    return {fraction(a.symbols, b.symbols), fraction(a.numbers, b.numbers), a.value / b.value,
            Filled::Binding::Product};
}

Filled squared(const Filled& a)
{
    const Filled base = bracketed(a, Filled::Binding::Atom, true);
    return {"{" + base.symbols + "}^2", "{" + base.numbers + "}^2", a.value * a.value,
            Filled::Binding::Product};
}

Filled larger(const Filled& a, const Filled& b)
{
    const auto call = [](const std::string& first, const std::string& second) {
        return R"(\max\left()" + first + R"(,\;)" + second + R"(\right))";
    };
    return {call(a.symbols, b.symbols), call(a.numbers, b.numbers), std::max(a.value, b.value),
            Filled::Binding::Product};
}

Filled Working::input(const Symbol& symbol, double value)
{
    values_[symbol.name] = value;
    return {inHue(symbol.hue, symbol.tex), inHue(symbol.hue, quantityTex(value, symbol.digits)), value,
            Filled::Binding::Atom};
}

Filled Working::show(const Symbol& symbol, double value)
{
    show(symbol, std::span(&value, 1));
    return input(symbol, value);
}

void Working::show(const Symbol& symbol, std::span<const double> values)
{
    for (std::size_t i = 0; i < values.size(); ++i)
        values_[symbol.name + std::to_string(i + 1)] = values[i];
    lines_.push_back({"", inHue(symbol.hue, symbol.tex) + " = " + rowTex(symbol, values)});
}

Filled Working::derive(const Symbol& symbol, const Filled& formula)
{
    return conclude(symbol, formula, formula.value);
}

Filled Working::conclude(const Symbol& symbol, const Filled& formula, double actual)
{
    conclude(symbol, formula.symbols, std::span(&formula.value, 1), std::span(&actual, 1));
    lines_.back().numbers.insert(0, "{} = " + formula.numbers);
    return input(symbol, actual);
}

void Working::conclude(const Symbol& symbol, const std::string& formula, std::span<const double> expected,
                       std::span<const double> actual)
{
    for (std::size_t i = 0; i < actual.size(); ++i)
        values_[symbol.name + std::to_string(i + 1)] = actual[i];
    // A world that has blown up has numbers that equal nothing, not even themselves.
    const bool agrees = std::ranges::equal(expected, actual, [](double mine, double engines) {
        return !std::isfinite(engines) || isWhatEngineHas(mine, engines);
    });
    lines_.push_back(
        {inHue(symbol.hue, symbol.tex) + " = " + formula,
         "{} = " + (agrees ? "" : rowTex(symbol, expected) + R"( \ne )") + rowTex(symbol, actual), agrees});
}

} // namespace dtlab
