#pragma once

#include <concepts>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace dtlab {

enum class Language { English, Chinese };

/// Where a piece of input came from. Lines and columns count from 1; 0 is unknown.
struct Place {
    std::string source; ///< A file's name, or an option such as "--dt".
    int line = 0;
    std::string excerpt; ///< The text that `column` points into.
    int column = 0;      ///< In characters, not bytes.
    int length = 1;

    Place within(std::string_view text) const { return {source, line, std::string(text)}; }
    Place atColumn(int first, int count = 1) const { return {source, line, excerpt, first, count}; }
};

/// How to finish a Message: the reader's language, and a dictionary for phrases.
struct Translator {
    Language language = Language::English;
    std::function<std::string(const std::string&)> lookUp;
};

/// Words for a reader whose language is not yet known. The core never finishes a sentence:
/// it keeps the template and its arguments apart until someone knows who is reading.
class Message {
public:
    Message() = default;

    /// Fills the next of %1, %2 ... A string is taken as it is, and never translated.
    Message arg(Message argument) const;
    Message arg(std::string_view argument) const;
    Message arg(double argument) const;
    Message arg(std::integral auto argument) const { return arg(std::to_string(argument)); }

    Message at(Place place) const;
    const Place& place() const { return place_; }
    bool empty() const { return text_.empty() && chinese_.empty(); }

    /// The sentence alone.
    std::string text(const Translator& translator = {}) const;
    /// The sentence with its place, and the offending text underlined.
    std::string report(const Translator& translator = {}) const;

    friend Message phrase(const char* english);
    friend Message verbatim(std::string_view text);
    friend Message bilingual(std::string_view english, std::string_view chinese);

private:
    std::string text_;
    std::string chinese_;
    bool isPhrase_ = false;
    std::vector<Message> arguments_;
    Place place_;
};

/// A template from our own source. Pass a literal: ui/translations/update collects them for translation.
Message phrase(const char* english);
/// A user's own words.
Message verbatim(std::string_view text);
/// Words from a data file, which carries both languages. One may be empty.
Message bilingual(std::string_view english, std::string_view chinese);

} // namespace dtlab
