#include "core/code/code_lexer.h"

#include "core/base/text.h"
#include "core/language/characters.h"

#include <algorithm>
#include <array>

namespace dtlab::code {
namespace {

bool isLetter(char32_t c)
{
    return isLatinLetter(c) || c == U'_' || c == U'$' || (c >= U'À' && loweredSuperscript(c) == 0);
}

/// The two signs that start a comment in one language and divide in another.
struct CommentSigns {
    bool percent = false;
    bool slashes = true;

    explicit CommentSigns(std::string_view text)
    {
        const bool hasBraces = text.find('{') != std::string_view::npos;
        for (const std::string& whole : split(text, '\n')) {
            const std::string_view line = trimmed(whole);
            percent = percent || line.starts_with('%') ||
                      (!hasBraces && (line == "end" || line.starts_with("function ")));
            slashes =
                slashes && !(line.ends_with("):") && (line.starts_with("def ") || line.starts_with("for ")));
        }
    }
};

class WordCutter {
public:
    explicit WordCutter(std::string_view text) : comments_(text), text_(decodeUtf8(text))
    {
        for (char32_t& c : text_)
            c = c == U'\n' || c == U'\t' || c == U'[' || c == U']' ? c : plainCharacter(c);
    }

    std::vector<Word> run()
    {
        while (at_ < text_.size()) {
            start_ = at_;
            if (!skipWhatIsNoCode())
                readWord();
        }
        return words_;
    }

private:
    bool skipWhatIsNoCode()
    {
        const bool afterStatement = startsLine_ || words_.back().is(";");
        // What follows "x = y % " in words is a comment, and no remainder.
        const bool startsRemark = comments_.percent || afterStatement || (peek(1) == U' ' && restIsProse());
        const bool marksPrivate = peek() == U'#' && at_ > 0 && text_[at_ - 1] == U'.'; // JavaScript's this.#x
        if (peek() == U'\n') {
            moveTo(at_ + 1);
            startsLine_ = true;
        } else if (peek() == U' ' || peek() == U'\t' || peek() == U'\uFEFF' || marksPrivate) {
            ++at_;
        } else if (comes(U"\\\n") || (comes(U"...") && (peek(3) == U'\n' || peek(3) == U' '))) {
            skipPast(U"\n");
        } else if (comes(U"/*") || comes(U"%{")) {
            skipPast(peek() == U'/' ? U"*/" : U"%}");
        } else if (comes(U"\"\"\"") || comes(U"'''")) {
            at_ += 3;
            skipPast(text_.substr(start_, 3));
        } else if (peek() == U'#' || comes(U"```") || (comes(U"//") && (comments_.slashes || startsLine_)) ||
                   (peek() == U'%' && startsRemark)) {
            at_ = std::min(text_.find(U'\n', at_), text_.size());
        }
        return at_ > start_;
    }

    bool restIsProse() const
    {
        const std::u32string_view rest =
            std::u32string_view(text_).substr(at_ + 2, text_.find(U'\n', at_) - at_ - 2);
        return rest.find(U' ') < rest.size() - 1 &&
               std::ranges::all_of(rest, [](char32_t c) { return isLetter(c) || c == U' '; });
    }

    void readWord()
    {
        const char32_t c = peek();
        const char32_t before = at_ > 0 ? text_[at_ - 1] : U' ';
        const bool followsValue =
            isLetter(before) || isDecimalDigit(before) || before == U')' || before == U']';
        if (isDecimalDigit(c) || (c == U'.' && isDecimalDigit(peek(1)) && !followsValue)) {
            readNumber();
        } else if (isLetter(c)) {
            while (isLetter(peek()) || isDecimalDigit(peek()))
                ++at_;
            // The f of f"..." belongs to its text.
            if (at_ - start_ > 1 || peek() != U'"')
                add(Word::Kind::Name, taken());
        } else if (loweredSuperscript(c) != 0 && c != U'⁻') {
            ++at_;
            add(Word::Kind::Sign, "^");
            add(Word::Kind::Number, taken(), static_cast<double>(loweredSuperscript(c) - U'0'));
        } else if (c == U'"' || c == U'`' || c == U'\'') {
            readText(c, c == U'\'' && followsValue && before != U'f');
        } else {
            readSign();
        }
    }

    void readNumber()
    {
        const auto skipFigures = [this] {
            while (isDecimalDigit(peek()) || (peek() == U'_' && isDecimalDigit(peek(1))))
                ++at_;
        };
        skipFigures();
        if (peek() == U'.' && peek(1) != U'.') {
            ++at_;
            skipFigures();
        }
        if (const std::size_t sign = peek(1) == U'-' || peek(1) == U'+' ? 1 : 0;
            (peek() == U'e' || peek() == U'E') && isDecimalDigit(peek(1 + sign))) {
            at_ += 1 + sign;
            skipFigures();
        }
        std::string figures = taken();
        std::erase(figures, '_');
        for (const std::u32string_view suffix :
             {U"_f32", U"_f64", U"f32", U"f64", U"f", U"F", U"d", U"D", U"L", U"u"})
            if (comes(suffix) && !isLetter(peek(suffix.size())) && !isDecimalDigit(peek(suffix.size())))
                at_ += suffix.size();
        add(Word::Kind::Number, taken(), plainNumber(figures).value_or(0));
    }

    /// A quote that nothing closes is MATLAB's transpose or Rust's lifetime, and neither matters here.
    void readText(char32_t quote, bool isTranspose)
    {
        std::size_t end = at_ + 1;
        while (end < text_.size() && text_[end] != quote && text_[end] != U'\n')
            end += text_[end] == U'\\' && end + 1 < text_.size() && text_[end + 1] != U'\n' ? 2 : 1;
        const bool isClosed = !isTranspose && end < text_.size() && text_[end] == quote;
        at_ = isClosed ? end + 1 : at_ + 1;
        if (isClosed)
            add(Word::Kind::Text, encodeUtf8(text_.substr(start_ + 1, end - start_ - 1)));
    }

    void readSign()
    {
        // clang-format off
        constexpr auto signs = std::to_array<std::pair<std::u32string_view, std::string_view>>({
            {U"===", "=="}, {U"!==", "!="}, {U"**=", "^="}, {U"..=", ".."}, {U"...", ""}, {U"->", "."}, {U"::", "."},
            {U"?.", "."}, {U"**", "^"}, {U".*", "*"}, {U"./", "/"}, {U".^", "^"}, {U"//", "%"}, {U"~=", "!="},
            {U"==", "=="}, {U"!=", "!="}, {U"<=", "<="}, {U">=", ">="}, {U"&&", "&&"}, {U"||", "||"}, {U"??", "||"},
            {U"+=", "+="}, {U"-=", "-="}, {U"*=", "*="}, {U"/=", "/="}, {U"%=", "%="}, {U":=", ":="}, {U"=>", "=>"},
            {U"++", "++"}, {U"--", "--"}, {U"..", ".."}, {U"←", "="},
        });
        // clang-format on
        const auto found =
            std::ranges::find_if(signs, [this](const auto& sign) { return comes(sign.first); });
        at_ += found == signs.end() ? 1 : found->first.size();
        if (found == signs.end() || !found->second.empty())
            add(Word::Kind::Sign, found == signs.end() ? taken() : std::string(found->second));
    }

    void add(Word::Kind kind, std::string text, double number = 0)
    {
        words_.push_back(
            {kind, std::move(text), number, line_, static_cast<int>(start_ - lineStart_) + 1, startsLine_});
        startsLine_ = false;
    }

    void skipPast(std::u32string_view closer)
    {
        const std::size_t found = text_.find(closer, at_ + 1);
        moveTo(found == std::u32string::npos ? text_.size() : found + closer.size());
    }

    void moveTo(std::size_t end)
    {
        for (; at_ < end; ++at_) {
            line_ += text_[at_] == U'\n' ? 1 : 0;
            lineStart_ = text_[at_] == U'\n' ? at_ + 1 : lineStart_;
        }
    }

    bool comes(std::u32string_view part) const
    {
        return std::u32string_view(text_).substr(at_).starts_with(part);
    }
    char32_t peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : 0; }
    std::string taken() const { return encodeUtf8(text_.substr(start_, at_ - start_)); }

    CommentSigns comments_;
    std::u32string text_;
    std::vector<Word> words_;
    std::size_t start_ = 0;
    std::size_t at_ = 0;
    std::size_t lineStart_ = 0;
    int line_ = 1;
    bool startsLine_ = true;
};

} // namespace

bool Word::isAnyOf(std::initializer_list<std::string_view> signs) const
{
    return kind != Kind::Text && std::ranges::count(signs, text) > 0;
}

std::vector<Word> wordsOf(std::string_view text)
{
    return WordCutter(text).run();
}

} // namespace dtlab::code
