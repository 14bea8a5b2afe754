#include "core/language/tex.h"

#include "core/base/text.h"
#include "core/language/characters.h"

#include <algorithm>

namespace dtlab {
namespace {

/// How tightly a piece of TeX holds together.
enum class Binding { Sum, Negative, Product, Power, Atom };

struct Piece {
    std::string tex;
    Binding binding = Binding::Atom;

    std::string bracketed() const { return "\\left(" + tex + "\\right)"; }
    std::string atLeast(Binding needed) const { return binding >= needed ? tex : bracketed(); }
    std::string unlessNegative(Binding needed) const
    {
        return tex.starts_with('-') ? bracketed() : atLeast(needed);
    }
};

std::string wordToTex(const std::string& word)
{
    if (greekLetter(word) != 0)
        return "\\" + word;
    if (word.starts_with("Delta"))
        return "\\Delta " + word.substr(5);
    std::string escaped;
    for (const char c : word)
        escaped += c == '_' ? std::string("\\_") : std::string(1, c);
    return word.size() == 1 ? escaped : "\\mathrm{" + escaped + "}";
}

Piece productPiece(const Piece& a, const Piece& b)
{
    const std::string right = b.unlessNegative(Binding::Product);
    // Side by side, 2 and 3 would read as 23, and 2 and 1/3 as a mixed number.
    const bool needsDot = (right[0] >= '0' && right[0] <= '9') || right.starts_with("\\frac");
    return {a.atLeast(Binding::Negative) + (needsDot ? " \\cdot " : "\\,") + right,
            a.binding == Binding::Negative ? Binding::Negative : Binding::Product};
}

Piece operationPiece(Operation operation, const Piece& a, const Piece& b)
{
    using enum Operation;
    switch (operation) {
    case Add: return {a.tex + " + " + b.unlessNegative(Binding::Product), Binding::Sum};
    case Subtract: return {a.tex + " - " + b.unlessNegative(Binding::Product), Binding::Sum};
    case Negate: return {"-" + a.unlessNegative(Binding::Product), Binding::Negative};
    case Multiply: return productPiece(a, b);
    case Divide: return {"\\frac{" + a.tex + "}{" + b.tex + "}", Binding::Power};
    case Power: return {"{" + a.atLeast(Binding::Atom) + "}^{" + b.tex + "}", Binding::Power};
    case Sqrt: return {"\\sqrt{" + a.tex + "}", Binding::Power};
    case Abs: return {"\\left|" + a.tex + "\\right|"};
    default:
        const Piece arguments{operandCount(operation) == 2 ? a.tex + ", " + b.tex : a.tex};
        return {"\\operatorname{" + std::string(functionName(operation)) + "}\\!" + arguments.bracketed(),
                Binding::Power};
    }
}

} // namespace

std::string nameToTex(std::string_view name)
{
    const std::string key = nameKey(name);
    const std::size_t primes = std::min(key.find('\''), key.size());
    const std::size_t index = std::min(key.find_first_of("_0123456789", 1), primes);
    const std::size_t indexStart = index + (key[index] == '_' ? 1 : 0);
    const std::string subscript = key.substr(indexStart, primes - indexStart);
    return wordToTex(key.substr(0, index)) + (subscript.empty() ? "" : "_{" + wordToTex(subscript) + "}") +
           key.substr(primes);
}

std::string numberToTex(double number, int significantDigits)
{
    const std::vector<std::string> parts = split(roundedText(number, significantDigits), 'e');
    if (parts.size() == 1)
        return parts[0];
    return parts[0] + " \\times 10^{" + std::to_string(std::stoi(parts[1])) + "}";
}

std::string toTex(const Expression& expression)
{
    std::vector<Piece> pieces;
    for (const Term& term : expression.terms) {
        switch (term.kind) {
        case Term::Kind::Number: {
            const std::string tex = numberToTex(term.number);
            pieces.push_back({tex, tex.ends_with('}') ? Binding::Product : Binding::Atom});
            break;
        }
        case Term::Kind::Name: pieces.push_back({nameToTex(term.name)}); break;
        case Term::Kind::Operation:
            pieces.push_back(operationPiece(term.operation, pieces[term.a], pieces[term.b]));
            pieces[term.a] = pieces[term.b] = {}; // Or a long sum would keep every one of its prefixes.
            break;
        }
    }
    return pieces.back().tex;
}

std::string toTex(const Equation& equation)
{
    return nameToTex(equation.name) + std::string(equation.order, '\'') + " = " + toTex(equation.value);
}

} // namespace dtlab
