#pragma once

#include "core/base/languages.h"

#include <concepts>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace dtlab {

/// Where a piece of input came from. Lines and columns count from 1; 0 is unknown.
struct Place {
    std::string source; ///< A file's name, or an option such as "--dt".
    int line = 0;
    std::string excerpt; ///< The text that `column` points into.
    int column = 0;      ///< In characters, not bytes.
    int length = 1;

    Place within(std::string_view text) const { return {source, line, std::string(text)}; }
    Place atColumn(int first, int count = 1) const { return {source, line, excerpt, first, count}; }
    bool operator==(const Place&) const = default;
};

/// How to finish a Message: the reader's language, and a dictionary for phrases.
struct Translator {
    Language language = sourceLanguage;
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
    const Place& place() const { return origin_.place; }
    bool empty() const { return text_.empty(); }
    /// The same words are equal wherever they came from.
    bool operator==(const Message&) const = default;

    /// The sentence alone.
    std::string text(const Translator& translator = {}) const;
    /// The sentence with its place, and the offending text underlined.
    std::string report(const Translator& translator = {}) const;

    friend Message phrase(const char* english);
    friend Message verbatim(std::string_view text);
    friend Message inEachLanguage(const std::function<std::string(const Language&)>& textIn);

private:
    /// A place that takes no part in comparisons.
    struct Origin {
        Place place;
        bool operator==(const Origin& /*other*/) const { return true; }
    };

    std::string text_; ///< For every language that has no translation.
    std::vector<std::pair<std::string_view, std::string>> translations_; ///< By the language's code.
    bool isPhrase_ = false;
    std::vector<Message> arguments_;
    Origin origin_;
};

/// A template from our own source. Pass a literal: ui/translations/update collects them for translation.
Message phrase(const char* english);
/// A user's own words.
Message verbatim(std::string_view text);
/// Words that carry their own translations, as those of a data file do. Where a language's text is empty, the
/// first that is not stands in.
Message inEachLanguage(const std::function<std::string(const Language&)>& textIn);

} // namespace dtlab
