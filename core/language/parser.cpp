#include "core/language/parser.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/language/characters.h"
#include "core/language/lexer.h"

#include <algorithm>
#include <optional>

namespace dtlab {
namespace {

/// Recursive descent over this grammar:
///
///     sum     = product { ("+" | "-") product }
///     product = signed { ("*" | "/") signed | power }      two factors side by side multiply
///     signed  = ("+" | "-") signed | power                 so -x^2 is -(x^2)
///     power   = atom [ "^" signed ]                        so 2^3^2 is 2^(3^2)
///     atom    = number | name | function "(" sum { "," sum } ")" | "(" sum ")"
///
/// Each rule returns the index of its term. The first error jumps to the end of the text,
/// which unwinds every rule.
class Parser {
public:
    Parser(std::vector<Token> tokens, const Place& place, std::vector<std::string> callables = {})
        : tokens_(std::move(tokens)), callables_(std::move(callables))
    {
        tree_.place = place;
    }

    Result<Expression> expression()
    {
        sum();
        if (peek().is(","))
            fail(phrase("Unexpected “,”. Write decimals with a point, as in 1.5."), peek());
        else if (peek().kind != Token::Kind::End)
            fail(phrase("Unexpected “%1”.").arg(peek().text), peek());
        if (error_)
            return failure(*error_);
        return tree_;
    }

    Result<Equation> equation()
    {
        Equation result = leibnizLeftSide().value_or(Equation{});
        if (result.name.empty() && peek().kind == Token::Kind::Name) {
            const Token& name = take();
            result.name = name.text.substr(0, name.text.find('\''));
            result.order = static_cast<int>(name.text.size() - result.name.size());
        }
        result.namePlace = tree_.place.atColumn(tokens_[0].column, tokens_[0].length);
        if (result.name.empty() || !accept("="))
            fail(phrase(
                     "An equation starts with one name or derivative and “=”, as in x'' = -x or dy/dt = -y."),
                 peek());
        else if (result.order > 2)
            fail(
                phrase(
                    "Only first and second derivatives can be stepped. Give x'' a name, such as a, and write a' = …"),
                tokens_[0]);
        return expression().map([&](Expression value) {
            result.value = std::move(value);
            return result;
        });
    }

private:
    /// dy/dt, dθ/dt or d²x/dt².
    std::optional<Equation> leibnizLeftSide()
    {
        std::string side;
        std::size_t end = 0;
        for (; tokens_[end].kind != Token::Kind::End && !tokens_[end].is("="); ++end)
            side += tokens_[end].text;
        const int order = side.starts_with("d^2") && side.ends_with("/dt^2") ? 2 : 1;
        const std::size_t prefix = order == 2 ? 3 : 1;
        if (!side.starts_with('d') || (order == 1 && !side.ends_with("/dt")))
            return std::nullopt;

        const std::string name = side.substr(prefix, side.size() - 2 * prefix - 2);
        const auto parts = tokenize(Place{}.within(name));
        if (!parts || parts->size() != 2 || parts->front().kind != Token::Kind::Name || name.ends_with('\''))
            return std::nullopt;
        at_ = end;
        return Equation{.name = name, .order = order};
    }

    int sum()
    {
        int left = product();
        while (peek().is("+") || peek().is("-")) {
            const Operation operation = take().is("+") ? Operation::Add : Operation::Subtract;
            left = add(operation, left, product());
        }
        return left;
    }

    int product()
    {
        int left = signedFactor();
        for (bool afterDivision = false;;) {
            if (peek().is("*") || peek().is("/")) {
                afterDivision = take().is("/");
                left = add(afterDivision ? Operation::Divide : Operation::Multiply, left, signedFactor());
            } else if (peek().kind == Token::Kind::Number) {
                return fail(phrase("An operator is missing before “%1”.").arg(peek().text), peek());
            } else if (!factorFollows()) {
                return left;
            } else if (afterDivision) {
                return fail(phrase("This is ambiguous: 1/2x could be (1/2)x or 1/(2x). Add parentheses."),
                            peek());
            } else {
                left = add(Operation::Multiply, left, power());
            }
        }
    }

    int signedFactor()
    {
        if (!peek().is("-") && !peek().is("+"))
            return power();
        const bool negates = take().is("-");
        const int operand = nested(&Parser::signedFactor);
        return negates ? add(Operation::Negate, operand) : operand;
    }

    int power()
    {
        const bool exponential = peek().kind == Token::Kind::Number || peek().text == "e";
        const int base = atom();
        if (!peek().is("^"))
            return base;
        const bool raised = take().raised;
        const int exponent = nested(&Parser::signedFactor);
        // x^2y is x²y to everyone, but e^-2t is usually meant as exp(-2t).
        if (exponential && !raised && factorFollows() && !peek().afterSpace && !tokens_[at_ - 1].is(")"))
            return fail(phrase("This is ambiguous: e^2t could be (e^2)t or e^(2t). Add parentheses."),
                        peek());
        return add(Operation::Power, base, exponent);
    }

    int atom()
    {
        const Token& token = take();
        if (token.is("(")) {
            const int inner = nested(&Parser::sum);
            close(token);
            return inner;
        }
        if (token.kind == Token::Kind::End)
            return fail(phrase("A number or a name is missing at the end."), token);
        if (token.kind == Token::Kind::Sign)
            return fail(phrase("A number or a name is missing before “%1”.").arg(token.text), token);
        if (const auto function = functionNamed(token.text))
            return call(*function, token);

        if (peek().is("(") && std::ranges::count(callables_, token.text) > 0)
            return add({.kind = Term::Kind::Name,
                        .name = token.text,
                        .arguments = argumentList(),
                        .column = token.column,
                        .length = token.length});

        const bool isName = token.kind == Token::Kind::Name;
        return add({.kind = isName ? Term::Kind::Name : Term::Kind::Number,
                    .number = token.number,
                    .name = isName ? token.text : "",
                    .likeCall = peek().is("(") && !peek().afterSpace && greekLetter(nameKey(token.text)) == 0,
                    .column = token.column,
                    .length = token.length});
    }

    std::vector<int> argumentList()
    {
        const Token& opening = take();
        std::vector<int> arguments;
        do
            arguments.push_back(nested(&Parser::sum));
        while (accept(","));
        close(opening);
        return arguments;
    }

    int call(Operation function, const Token& name)
    {
        if (!peek().is("("))
            return fail(phrase("“%1” is a function: write %1(…).").arg(name.text), name);
        const std::vector<int> arguments = argumentList();
        if (operandCount(function) == 1 && arguments.size() != 1)
            return fail(
                phrase("“%1” takes one argument. Write decimals with a point, as in 1.5.").arg(name.text),
                name);
        if (operandCount(function) == 2 && arguments.size() != 2)
            return fail(phrase("“%1” takes two arguments.").arg(name.text), name);
        return add(function, arguments.front(), arguments.back());
    }

    int nested(int (Parser::*rule)())
    {
        if (depth_ == limits::nesting)
            return fail(phrase("An expression may nest at most %1 levels deep.").arg(limits::nesting),
                        peek());
        ++depth_;
        const int term = (this->*rule)();
        --depth_;
        return term;
    }

    void close(const Token& opening)
    {
        if (peek().kind == Token::Kind::End)
            fail(phrase("This “(” is never closed."), opening);
        else if (!accept(")"))
            fail(phrase("Unexpected “%1”.").arg(peek().text), peek());
    }

    int add(Operation operation, int a, int b = -1)
    {
        return add({.kind = Term::Kind::Operation, .operation = operation, .a = a, .b = b < 0 ? a : b});
    }

    int add(Term term)
    {
        tree_.terms.push_back(std::move(term));
        return static_cast<int>(tree_.terms.size()) - 1;
    }

    int fail(const Message& reason, const Token& where)
    {
        if (!error_)
            error_ = reason.at(tree_.place.atColumn(where.column, where.length));
        at_ = tokens_.size() - 1;
        return -1;
    }

    const Token& peek() const { return tokens_[at_]; }
    const Token& take() { return peek().kind == Token::Kind::End ? peek() : tokens_[at_++]; }
    bool accept(std::string_view sign) { return peek().is(sign) && take().is(sign); }
    bool factorFollows() const { return peek().kind == Token::Kind::Name || peek().is("("); }

    std::vector<Token> tokens_;
    std::vector<std::string> callables_;
    std::size_t at_ = 0;
    int depth_ = 0;
    Expression tree_;
    std::optional<Message> error_;
};

} // namespace

Result<Expression> parseExpression(std::string_view text, const Place& origin)
{
    const Place place = origin.within(text);
    return tokenize(place).and_then(
        [&](std::vector<Token> tokens) { return Parser(std::move(tokens), place).expression(); });
}

Result<Equation> parseEquation(std::string_view text, const Place& origin,
                               const std::vector<std::string>& callables)
{
    const Place place = origin.within(text);
    return tokenize(place).and_then(
        [&](std::vector<Token> tokens) { return Parser(std::move(tokens), place, callables).equation(); });
}

Result<std::vector<Equation>> parseEquations(std::string_view text, const Place& origin, bool countLines)
{
    std::vector<Equation> equations;
    Place place = origin;
    for (const std::string& line : split(text, '\n')) {
        place.line += countLines ? 1 : 0;
        if (trimmed(line).empty() || trimmed(line).starts_with('#'))
            continue;
        Result<Equation> equation = parseEquation(line, place);
        if (!equation)
            return failure(equation.error());
        equations.push_back(std::move(*equation));
    }
    return equations;
}

} // namespace dtlab
