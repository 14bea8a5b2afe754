#include "core/base/message.h"

#include "core/base/text.h"

#include <algorithm>

namespace dtlab {
namespace {

/// The excerpt around the column, and under it a row of carets.
std::string underlined(const Place& place)
{
    constexpr int context = 60;
    const std::u32string excerpt = decodeUtf8(place.excerpt);
    const int column = std::min(place.column - 1, static_cast<int>(excerpt.size()));
    const int first = std::max(0, column - context);
    const std::u32string before = excerpt.substr(first, column - first);
    const std::u32string marked = excerpt.substr(column, std::min(place.length, context));
    return "\n  " + encodeUtf8(before + excerpt.substr(column, context)) + "\n  " +
           std::string(terminalWidth(before), ' ') + std::string(std::max(1, terminalWidth(marked)), '^');
}

} // namespace

Message phrase(const char* english)
{
    Message message = verbatim(english);
    message.isPhrase_ = true;
    return message;
}

Message verbatim(std::string_view text)
{
    Message message;
    message.text_ = text;
    return message;
}

Message inEachLanguage(const std::function<std::string(const Language&)>& textIn)
{
    Message message;
    for (const Language& language : languages()) {
        std::string text = textIn(language);
        if (message.text_.empty())
            message.text_ = std::move(text);
        else if (!text.empty() && text != message.text_)
            message.translations_.emplace_back(language.code, std::move(text));
    }
    return message;
}

Message Message::arg(Message argument) const
{
    Message filled = *this;
    filled.arguments_.push_back(std::move(argument));
    return filled;
}

Message Message::arg(std::string_view argument) const
{
    return arg(verbatim(argument));
}

Message Message::arg(double argument) const
{
    return arg(roundedText(argument, 6));
}

Message Message::at(Place place) const
{
    Message placed = *this;
    placed.origin_.place = std::move(place);
    return placed;
}

std::string Message::text(const Translator& translator) const
{
    std::string pattern = isPhrase_ && translator.lookUp ? translator.lookUp(text_) : text_;
    for (const auto& [code, translation] : translations_)
        if (code == translator.language.code)
            pattern = translation;

    // One pass, so that a "%2" inside an argument stays text.
    std::string result;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
        const int index = pattern[i] == '%' ? pattern[i + 1] - '1' : -1;
        if (index >= 0 && index < std::ssize(arguments_)) {
            result += arguments_[index].text(translator);
            ++i;
        } else {
            result += pattern[i];
        }
    }
    return result;
}

std::string Message::report(const Translator& translator) const
{
    Message where = verbatim(place().source);
    if (place().line > 0)
        where = phrase("%1, line %2").arg(where).arg(place().line);
    const bool pointsIntoText = place().column > 0 && !place().excerpt.empty();
    if (pointsIntoText)
        where = where.empty() ? phrase("column %1").arg(place().column)
                              : phrase("%1, column %2").arg(where).arg(place().column);
    if (where.empty())
        return text(translator);
    return phrase("%1: %2").arg(where).arg(*this).text(translator) +
           (pointsIntoText ? underlined(place()) : "");
}

} // namespace dtlab
