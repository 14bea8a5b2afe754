#include "core/language/lexer.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/language/characters.h"

#include <fmt/format.h>

#include <algorithm>

namespace dtlab {
namespace {

bool isDigit(char32_t c)
{
    return c >= U'0' && c <= U'9';
}

bool isLatin(char32_t c)
{
    return (c >= U'a' && c <= U'z') || (c >= U'A' && c <= U'Z') || c == U'_';
}

class Lexer {
public:
    explicit Lexer(const Place& place) : place_(place), text_(decodeUtf8(place.excerpt))
    {
        std::ranges::transform(text_, text_.begin(), plainCharacter);
    }

    Result<std::vector<Token>> run()
    {
        if (std::ssize(text_) > limits::expressionCharacters)
            return failure(phrase("An expression may have at most %1 characters.")
                               .arg(limits::expressionCharacters)
                               .at(place_));
        while (at_ < text_.size() && peek() != U'#') {
            start_ = at_;
            if (const Result<void> read = readToken(); !read)
                return failure(read.error());
        }
        start_ = at_;
        add(Token::Kind::End, "");
        return tokens_;
    }

private:
    Result<void> readToken()
    {
        const char32_t c = peek();
        if (c == U' ') {
            ++at_;
        } else if (isDigit(c) || (c == U'.' && isDigit(peek(1)))) {
            return readNumber();
        } else if (isLatin(c) || !greekName(c).empty()) {
            readName();
        } else if (loweredSuperscript(c) != 0) {
            return readSuperscript();
        } else if (c == U'*' && peek(1) == U'*') {
            at_ += 2;
            add(Token::Kind::Sign, "^");
        } else if (std::u32string_view(U"+-*/^(),=").find(c) != std::u32string_view::npos) {
            ++at_;
            add(Token::Kind::Sign, taken());
        } else {
            ++at_;
            return failure(phrase("The character “%1” (U+%2) has no meaning here.")
                               .arg(taken())
                               .arg(fmt::format("{:04X}", static_cast<unsigned>(c)))
                               .at(here()));
        }
        return {};
    }

    Result<void> readNumber()
    {
        skipWhile(isDigit);
        if (peek() == U'.') {
            ++at_;
            skipWhile(isDigit);
        }
        // "2e-3" is a number, but "2e" and "2e-x" multiply by e.
        const std::size_t sign = peek(1) == U'-' || peek(1) == U'+' ? 1 : 0;
        if ((peek() == U'e' || peek() == U'E') && isDigit(peek(1 + sign))) {
            at_ += 1 + sign;
            skipWhile(isDigit);
        }
        return addNumber(taken());
    }

    /// A Greek letter stands alone but for its index, so that ωt and 2πr multiply. Δt is one name.
    void readName()
    {
        const bool standsAlone = !isLatin(peek()) && peek() != U'Δ';
        ++at_;
        if (standsAlone)
            skipWhile(isDigit);
        if (!standsAlone || peek() == U'_')
            skipWhile([](char32_t c) { return isLatin(c) || isDigit(c); });
        std::string name = taken();
        for (; peek() == U'\'' || peek() == U'"'; ++at_)
            name += peek() == U'"' ? "''" : "'";
        add(Token::Kind::Name, name);
    }

    Result<void> readSuperscript()
    {
        add(Token::Kind::Sign, "^");
        tokens_.back().raised = true;
        if (peek() == U'⁻') {
            ++at_;
            add(Token::Kind::Sign, "-");
        }
        std::string digits;
        for (; isDigit(loweredSuperscript(peek())); ++at_)
            digits += static_cast<char>(loweredSuperscript(peek()));
        return addNumber(digits);
    }

    Result<void> addNumber(const std::string& digits)
    {
        add(Token::Kind::Number, digits);
        const std::optional<double> number = plainNumber(digits);
        const bool underflows =
            number == 0.0 && digits.find_first_of("123456789") < digits.find_first_of("eE");
        if (!number || underflows)
            return failure(phrase("“%1” is not a number that can be stored.").arg(taken()).at(here()));
        tokens_.back().number = *number;
        return {};
    }

    void add(Token::Kind kind, std::string text)
    {
        tokens_.push_back({.kind = kind,
                           .text = std::move(text),
                           .column = static_cast<int>(start_) + 1,
                           .length = std::max(1, static_cast<int>(at_ - start_)),
                           .afterSpace = start_ > 0 && text_[start_ - 1] == U' '});
    }

    void skipWhile(bool (*accepts)(char32_t))
    {
        while (accepts(peek()))
            ++at_;
    }

    char32_t peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : 0; }
    std::string taken() const { return encodeUtf8(text_.substr(start_, at_ - start_)); }
    Place here() const
    {
        return place_.atColumn(static_cast<int>(start_) + 1, static_cast<int>(at_ - start_));
    }

    Place place_;
    std::u32string text_;
    std::size_t start_ = 0;
    std::size_t at_ = 0;
    std::vector<Token> tokens_;
};

} // namespace

Result<std::vector<Token>> tokenize(const Place& place)
{
    return Lexer(place).run();
}

} // namespace dtlab
