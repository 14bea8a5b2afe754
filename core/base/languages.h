#pragma once

#include <array>
#include <compare>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dtlab {

/// All that differs between the languages that dtlab is read in, apart from their texts.
struct Language {
    /// As in `--language en`, in `{ en = "..." }` in a data file, and in a lesson's `en.md`.
    std::string_view code;
    std::string_view name; ///< In the language itself, so that anyone can find their own.
    /// Chooses the alphabetical order, and names the dictionary: ui/translations/LOCALE.po.
    std::string_view locale;
    std::string_view thousandsSeparator;
    std::string_view fonts; ///< Families that have its letters, if the window's own do not. Between commas.
    /// Characters that are written without spaces, so that a line break between two of them is not one
    /// either. As inside the [ ] of a regular expression.
    std::string_view unspaced;
    /// Whether files spell out its text even where that only repeats the English. Leave it off for a new
    /// language: then files without a text in it stay as they are, and earlier releases can read them.
    bool alwaysWritten = false;

    bool operator==(const Language& other) const { return code == other.code; }
    std::strong_ordering operator<=>(const Language& other) const { return code <=> other.code; }
};

/// To add a language, add its row. Where a text is missing in one, the first that has it stands in.
inline constexpr std::array shippedLanguages{
    Language{
        .code = "en", .name = "English", .locale = "en_US", .thousandsSeparator = ",", .alwaysWritten = true},
    Language{.code = "zh",
             .name = "中文",
             .locale = "zh_CN",
             .fonts = "WenQuanYi Micro Hei,PingFang SC,Microsoft YaHei",
             .unspaced = R"(\x{3000}-\x{9FFF}\x{FF00}-\x{FFEF})",
             .alwaysWritten = true},
};

/// That of the phrases in the source, which therefore needs no dictionary.
inline constexpr Language sourceLanguage = shippedLanguages.front();

/// Those that ship, and then any that were added.
std::span<const Language> languages();
/// Adds a row for this run of the program. Call it before any text is read, and any other thread starts.
void addLanguage(Language language);

std::vector<std::string> languageCodes();
/// The fonts of every language, since a text in any of them may appear in any window.
std::vector<std::string> fallbackFonts();

} // namespace dtlab
