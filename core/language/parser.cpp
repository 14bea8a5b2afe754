#include "core/language/parser.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/language/characters.h"
#include "core/language/indices.h"
#include "core/language/names_as_printed.h"
#include "core/language/tex.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

namespace dtlab {
namespace {

Operation comparisonOf(const Token& sign)
{
    using enum Operation;
    return sign.is("<")    ? Less
           : sign.is("<=") ? LessOrEqual
           : sign.is(">")  ? Greater
           : sign.is(">=") ? GreaterOrEqual
           : sign.is("==") ? Equal
                           : NotEqual;
}

/// Recursive descent over this grammar:
///
///     condition = chain { "&&" chain }
///     chain     = sum { ("<" | "<=" | ...) sum }             so 0 < t < 1 is (0 < t)(t < 1)
///     sum       = product { ("+" | "-") product }
///     product   = signed { ("*" | "/") signed | power }      two factors side by side multiply
///     signed    = ("+" | "-") signed | power                 so -x^2 is -(x^2)
///     power     = atom [ "^" signed ]                        so 2^3^2 is 2^(3^2)
///     atom      = number | name [ "[" sum "]" ] | call | "(" condition ")" | "|" sum "|" | cases | series
///
/// Each rule returns the index of its term. The first error jumps to the end of the text,
/// which unwinds every rule.
class Parser {
public:
    Parser(std::span<const Token> tokens, const ParseSetting& setting)
        : tokens_(tokens.begin(), tokens.end()), setting_(setting), names_(setting_)
    {
        if (tokens_.empty() || tokens_.back().kind != Token::Kind::End)
            tokens_.push_back(
                {.column = tokens_.empty() ? 1 : tokens_.back().column + tokens_.back().length});
        tree_.place = setting.line;
    }

    Result<Expression> expression()
    {
        condition();
        if (peek().is(","))
            fail(phrase("Unexpected “,”. Write decimals with a point, as in 1.5."), peek());
        else if (peek().kind != Token::Kind::End)
            failAtNext();
        if (error_)
            return failure(*error_);
        return tree_;
    }

private:
    int condition()
    {
        int all = chain();
        while (accept("&&"))
            all = tree_.add(Operation::Multiply, all, chain());
        return all;
    }

    int chain()
    {
        int left = sum();
        std::optional<int> all;
        while (peek().compares()) {
            const Operation comparison = comparisonOf(take());
            const int right = sum();
            const int holds = tree_.add(comparison, std::exchange(left, right), right);
            all = all ? tree_.add(Operation::Multiply, *all, holds) : holds;
        }
        return all.value_or(left);
    }

    int sum()
    {
        int left = product();
        while (peek().is("+") || peek().is("-")) {
            const Operation operation = take().is("+") ? Operation::Add : Operation::Subtract;
            left = tree_.add(operation, left, product());
        }
        return left;
    }

    int product()
    {
        int left = signedFactor();
        std::size_t divisor = 0;
        for (bool afterDivision = false;;) {
            if (peek().is("*") || peek().is("/")) {
                afterDivision = take().is("/");
                divisor = at_;
                left =
                    tree_.add(afterDivision ? Operation::Divide : Operation::Multiply, left, signedFactor());
            } else if (peek().kind == Token::Kind::Number) {
                return fail(phrase("An operator is missing before “%1”.").arg(peek().text), peek());
            } else if (!factorFollows()) {
                return left;
            } else if (afterDivision && setting_.doubts &&
                       (peek().afterSpace || tokens_[at_ - 1].is(")"))) { // g/L sin θ
                const Token last = tokens_[at_ - 1];
                left = tree_.add(Operation::Multiply, left, power());
                afterDivision = false;
                if (!error_)
                    names_.noteDivisor(tokens_[divisor], last, tokens_[at_ - 1]);
            } else if (afterDivision) {
                return fail(phrase("This is ambiguous: 1/2x could be (1/2)x or 1/(2x). Add parentheses."),
                            peek());
            } else {
                left = tree_.add(Operation::Multiply, left, power());
            }
        }
    }

    int signedFactor()
    {
        if (!peek().is("-") && !peek().is("+"))
            return power();
        const bool negates = take().is("-");
        const int operand = nested(&Parser::signedFactor);
        return negates ? tree_.add(Operation::Negate, operand) : operand;
    }

    int power()
    {
        names_.splitAt(tokens_, at_);
        const bool exponential = peek().kind == Token::Kind::Number || peek().text == "e";
        const Token first = peek();
        const int base = atom();
        if (!peek().is("^"))
            return base;
        const bool raised = take().raised;
        const bool isOfName = tokens_[at_ - 2].isName();
        const int exponent = nested(&Parser::signedFactor);
        if (isOfName && !error_)
            names_.skipClockAfterPower(first, tokens_, at_);
        // x^2y is x²y to everyone, but e^-2t is usually meant as exp(-2t).
        if (exponential && !raised && factorFollows() && !peek().afterSpace && !tokens_[at_ - 1].is(")"))
            return fail(phrase("This is ambiguous: e^2t could be (e^2)t or e^(2t). Add parentheses."),
                        peek());
        return tree_.add(Operation::Power, base, exponent);
    }

    int atom()
    {
        const Token token = take();
        if (token.is("("))
            return bracketed(token);
        if (token.is("|"))
            return absolute(token);
        if (token.is("∑"))
            return nested(&Parser::printedSeries);
        if (token.kind == Token::Kind::End)
            return fail(phrase("A number or a name is missing at the end."), token);
        if (token.kind == Token::Kind::Sign)
            return fail(phrase("A number or a name is missing before “%1”.").arg(token.text), token);
        if (token.kind == Token::Kind::Number)
            return number(token.number);
        if (const auto function = functionNamed(token.text))
            return call(*function, token);
        return named(token);
    }

    int bracketed(const Token& opening)
    {
        const std::size_t end = closingOf(tokens_, at_ - 1);
        const bool listsCases = opening.bracket == '{' &&
                                std::min({findOutside(tokens_, ";", at_), findOutside(tokens_, "&", at_),
                                          findOutside(tokens_, ",", at_)}) < end;
        const int outerBars = std::exchange(openBars_, 0);
        const int inner = nested(listsCases ? &Parser::cases : &Parser::condition);
        openBars_ = outerBars;
        if (!listsCases ||
            peek().kind != Token::Kind::End) // In print, nothing closes the brace before cases.
            close(opening);
        return inner;
    }

    int absolute(const Token& opening)
    {
        ++openBars_;
        const int inner = nested(&Parser::sum);
        --openBars_;
        return accept("|") ? tree_.add(Operation::Abs, inner)
                           : fail(phrase("This “|” is never closed."), opening);
    }

    /// { 1, t < 1; 0, otherwise }. Where no case holds, the value is 0.
    int cases()
    {
        const auto skip = [this](std::initializer_list<std::string_view> fillers) {
            while (std::ranges::count(fillers, peek().text) > 0)
                take();
        };
        const bool outer = std::exchange(inCases_, true);
        const int value = sum();
        skip({",", "&", "~", "if", "for", "when"});
        const bool isLast = peek().isWord("otherwise") || peek().isWord("else") || peek().isWord("elsewhere");
        if (isLast)
            take();
        const int holds = isLast ? -1 : condition();
        inCases_ = outer;
        skip({",", ";"});
        if (isLast)
            return value;
        return choice(holds, value,
                      peek().is(")") || peek().kind == Token::Kind::End ? number(0) : nested(&Parser::cases));
    }

    int choice(int holds, int value, int otherwise)
    {
        const int first = tree_.add(Operation::When, holds, value);
        return tree_.add(Operation::Add, first, tree_.add(Operation::Unless, holds, otherwise));
    }

    int named(const Token& token)
    {
        const std::string key = nameKey(token.stem());
        if (setting_.indices.contains(key) && token.primes() == 0 && !isEcho())
            return number(setting_.indices.at(key));
        const Meaning meaning = names_.meaningOf(key);
        // 3 ≤ t < ∞
        if (key == "infinity" && meaning == Meaning::None && at_ > 1 && tokens_[at_ - 2].compares())
            return number(std::numeric_limits<double>::infinity());
        if (meaning == Meaning::None && peek().is("(") && token.primes() == 0)
            if (const std::optional<int> special = specialCall(token))
                return *special;

        Term term{
            .kind = Term::Kind::Name, .name = token.text, .column = token.column, .length = token.length};
        if (meaning == Meaning::Function && peek().is("(")) {
            term.arguments = argumentList();
            return tree_.add(term);
        }
        const bool isMember = readIndex(token, term);
        // What was typed as a subscript is no factor.
        if (!isMember && peek().opensIndex() && peek().length > 1)
            return fail(phrase("A range belongs on the line that uses it, as in x[i]' = -x[i], i = 1..20."),
                        peek());
        if (const Result<void> read = names_.readBracketAfter(token, isMember, tokens_, at_); !read)
            return fail(read.error());
        term.likeCall = peek().is("(") && !peek().afterSpace && greekLetter(key) == 0;
        return tree_.add(term);
    }

    /// Makes the term a member of a family, if the name has an index: x[i+1]'', x_i or x_1.
    bool readIndex(const Token& token, Term& term)
    {
        std::string family = token.stem();
        int index = 0;
        if (names_.takesIndex(token, tokens_, at_)) {
            const Token opening = take();
            index = nested(&Parser::sum);
            close(opening);
            if (peek().opensIndex())
                fail(phrase("A family has one index."), peek());
        } else if (const std::optional<std::string> subscript = names_.subscriptOf(family)) {
            family.resize(family.size() - subscript->size() - 1);
            const std::optional<double> value = plainNumber(*subscript);
            index = value ? number(*value)
                          : named({Token::Kind::Name, *subscript, 0, token.column, token.length});
        } else {
            return false;
        }
        std::string primes(token.primes(), '\'');
        while (accept("'"))
            primes += '\'';
        if (error_)
            return false;
        if (isEcho())
            term.tex = "{" + nameToTex(family) + "}_{" + toTex(tree_.under(index)) + "}" + primes;
        else
            term.name = memberName(family, wholeNumberAt(index, token)) + primes;
        return true;
    }

    /// Functions whose names are free for other uses: if, sum, and the unit step.
    std::optional<int> specialCall(const Token& name)
    {
        if (name.text == "sum")
            return nested(&Parser::typedSeries);
        if (name.text == "if") {
            std::vector<int> arguments = argumentList();
            for (const char* word : {"then", "else"}) // XPPAUT's if(c)then(a)else(b).
                if (peek().isWord(word) && take().isName() && peek().is("("))
                    arguments.push_back(argumentList().front());
            return arguments.size() == 3 ? choice(arguments[0], arguments[1], arguments[2])
                                         : fail(phrase("Write if(condition, value, other value)."), name);
        }
        const std::optional<double> delay = names_.unitStepOf(name, tokens_, at_);
        if (!delay)
            return std::nullopt;
        const std::vector<int> arguments = argumentList();
        if (arguments.size() != 1)
            return fail(
                phrase("“%1” takes one argument. Write decimals with a point, as in 1.5.").arg(name.text),
                name);
        return tree_.add(Operation::UnitStep,
                         *delay == 0 ? arguments[0]
                                     : tree_.add(Operation::Subtract, arguments[0], number(*delay)));
    }

    /// sum(x[j], j = 1..n)
    int typedSeries()
    {
        const Token opening = take();
        const std::size_t body = at_;
        const std::size_t comma = findOutside(tokens_, ",", at_);
        if (comma + 2 >= tokens_.size() || !tokens_[comma + 1].isName() || !tokens_[comma + 2].is("="))
            return fail(phrase("Write a sum as sum(x[j], j = 1..n)."), opening);
        const Token index = tokens_[comma + 1];
        at_ = comma + 3;
        const int first = sum();
        const int last = accept("..") ? sum() : fail(phrase("Write a sum as sum(x[j], j = 1..n)."), index);
        close(opening);
        if (error_)
            return -1;
        // Counted from the end, because splitting a name in the body moves all that follows.
        const std::size_t tokensLeft = tokens_.size() - at_;
        at_ = body;
        const int total = series(index, first, last, &Parser::condition);
        if (!peek().is(","))
            return failAtNext();
        at_ = tokens_.size() - tokensLeft;
        return total;
    }

    /// \sum_{j=1}^{n} x_j, which reaches to the end of its product.
    int printedSeries()
    {
        if (!take().isWord("_") || !accept("(") || !peek().isName() || !tokens_[at_ + 1].is("="))
            return fail(phrase("Write a sum as sum(x[j], j = 1..n)."), peek());
        const Token index = take();
        take();
        const int first = sum();
        if (!accept(")") || !accept("^"))
            return fail(phrase("Write a sum as sum(x[j], j = 1..n)."), index);
        const int last = atom();
        return error_ ? -1 : series(index, first, last, &Parser::product);
    }

    /// Reads the body that begins here once for each value of the index.
    int series(const Token& index, int first, int last, int (Parser::*body)())
    {
        const std::map<std::string, double> outer = setting_.indices;
        const std::size_t start = at_;
        const bool echoes = isEcho();
        const int from = echoes ? 0 : wholeNumberAt(first, index);
        const int to = echoes ? 0 : wholeNumberAt(last, index);
        int total = -1;
        for (int value = from; value <= std::max(from, to) && !error_; ++value) {
            at_ = start;
            setting_.indices[nameKey(index.text)] = echoes ? std::nan("") : value;
            const int term = (this->*body)();
            total = total < 0 ? term : tree_.add(Operation::Add, total, term);
            if (std::ssize(tree_.terms) > limits::terms / 10)
                fail(phrase("Written out, the equations may have at most %1 terms.").arg(limits::terms),
                     index);
        }
        setting_.indices = outer;
        if (error_ || !echoes)
            return to < from ? number(0) : total;
        const auto tex = [this](int term) { return toTex(tree_.under(term)); };
        return tree_.add({.kind = Term::Kind::Name,
                          .tex = "\\sum_{" + nameToTex(index.text) + " = " + tex(first) + "}^{" + tex(last) +
                                 "}\\left(" + tex(total) + "\\right)"});
    }

    int wholeNumberAt(int term, const Token& where)
    {
        const Result<int> value = wholeNumberOf(tree_, term, setting_.vocabulary);
        if (!value)
            fail(value.error(), where);
        return value.value_or(0);
    }

    std::vector<int> argumentList()
    {
        const Token opening = take();
        const int outerBars = std::exchange(openBars_, 0);
        std::vector<int> arguments;
        do
            arguments.push_back(nested(&Parser::condition));
        while (accept(","));
        openBars_ = outerBars;
        close(opening);
        return arguments;
    }

    int call(Operation function, const Token& name)
    {
        if (accept("^")) { // sin²x
            if (peek().is("-") || (peek().is("(") && tokens_[at_ + 1].is("-")))
                return fail(phrase("This is ambiguous: write the inverse as in arcsin(x), or 1/sin(x)."),
                            name);
            const int exponent = nested(&Parser::atom);
            return peek().is("^") ? failAtNext()
                                  : tree_.add(Operation::Power, call(function, name), exponent);
        }
        if (!peek().is("(")) {
            if (operandCount(function) == 2 ||
                (peek().kind != Token::Kind::Number && !peek().isName() && !peek().is("|")))
                return fail(phrase("“%1” is a function: write %1(…).").arg(name.text), name);
            return tree_.add(function, nested(&Parser::bareArgument));
        }
        const std::vector<int> arguments = argumentList();
        if (operandCount(function) == 1 && arguments.size() != 1)
            return fail(
                phrase("“%1” takes one argument. Write decimals with a point, as in 1.5.").arg(name.text),
                name);
        if (operandCount(function) == 2 && arguments.size() != 2)
            return fail(phrase("“%1” takes two arguments.").arg(name.text), name);
        return tree_.add(function, arguments.front(), arguments.back());
    }

    /// Of sin 2t and cos ωt: constants up to a variable, and whatever is joined to that.
    int bareArgument()
    {
        const std::size_t first = at_;
        int argument = power();
        int factors = 1;
        for (; !error_; ++factors) {
            names_.splitAt(tokens_, at_);
            if (!factorFollows() || !names_.continuesArgument(tokens_[at_ - 1], tokens_, at_))
                break;
            argument = tree_.add(Operation::Multiply, argument, power());
        }
        if (!error_ && (factors > 1 || peek().is("/") || peek().is("*") || factorFollows()))
            names_.noteBareArgument(tokens_, first, at_);
        return argument;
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
            failAtNext();
    }

    int number(double value) { return tree_.add({.number = value}); }

    int failAtNext()
    {
        return fail(
            peek().is("'")
                ? phrase(
                      "Only a variable can take a prime. Work this derivative out by the product and chain rules.")
                : phrase("Unexpected “%1”.").arg(peek().text),
            peek());
    }

    int fail(const Message& reason, const Token& where)
    {
        return fail(reason.at(tree_.place.atColumn(where.column, where.length)));
    }

    int fail(const Message& reason)
    {
        if (!error_)
            error_ = reason;
        at_ = tokens_.size() - 1;
        return -1;
    }

    bool isEcho() const { return !setting_.indices.empty() && std::isnan(setting_.indices.begin()->second); }
    const Token& peek() const { return tokens_[at_]; }
    const Token& take() { return peek().kind == Token::Kind::End ? peek() : tokens_[at_++]; }
    bool accept(std::string_view sign) { return peek().is(sign) && take().is(sign); }

    /// After a factor, a bar closes an absolute value if one is open, and otherwise opens one.
    bool factorFollows() const
    {
        constexpr std::array<std::string_view, 6> endsCase{"if",        "for",  "when",
                                                           "otherwise", "else", "elsewhere"};
        if (peek().isName())
            return !inCases_ || std::ranges::count(endsCase, peek().text) == 0;
        return peek().is("(") || peek().is("∑") || (peek().is("|") && openBars_ == 0);
    }

    Tokens tokens_;
    ParseSetting setting_;
    NamesAsPrinted names_;
    std::size_t at_ = 0;
    int depth_ = 0;
    int openBars_ = 0;
    bool inCases_ = false;
    Expression tree_;
    std::optional<Message> error_;
};

} // namespace

Result<Expression> parseTokens(std::span<const Token> tokens, const ParseSetting& setting)
{
    // An index leaves terms behind that nothing needs.
    return Parser(tokens, setting).expression().map([](const Expression& all) {
        return all.under(all.root());
    });
}

Result<Expression> parseExpression(std::string_view text, const Place& origin, const Vocabulary& vocabulary)
{
    const Place place = origin.within(text);
    return tokenize(place).and_then(
        [&](const Tokens& tokens) { return parseTokens(tokens, {vocabulary, place}); });
}

Result<Equation> parseAssignment(const Place& line, const Vocabulary& vocabulary)
{
    return tokenize(line).and_then([&](const Tokens& tokens) -> Result<Equation> {
        const Token& name = tokens[0];
        if (!name.isName() || !tokens[1].is("="))
            return failure(
                phrase("This line must start with one name and “=”.").at(placeOfTokens(line, name, name)));
        return parseTokens(std::span(tokens).subspan(2), {vocabulary, line})
            .map([&](const Expression& value) {
                return Equation{name.stem(), name.primes(), value, placeOfTokens(line, name, name)};
            });
    });
}

} // namespace dtlab
