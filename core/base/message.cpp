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
    return bilingual(text, {});
}

Message bilingual(std::string_view english, std::string_view chinese)
{
    Message message;
    message.text_ = english;
    message.chinese_ = chinese;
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
    placed.place_ = std::move(place);
    return placed;
}

std::string Message::text(const Translator& translator) const
{
    std::string pattern = text_;
    if (isPhrase_ && translator.lookUp)
        pattern = translator.lookUp(text_);
    else if (!chinese_.empty() && (translator.language == Language::Chinese || text_.empty()))
        pattern = chinese_;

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
    Message where = verbatim(place_.source);
    if (place_.line > 0)
        where = phrase("%1, line %2").arg(where).arg(place_.line);
    const bool pointsIntoText = place_.column > 0 && !place_.excerpt.empty();
    if (pointsIntoText)
        where = where.empty() ? phrase("column %1").arg(place_.column)
                              : phrase("%1, column %2").arg(where).arg(place_.column);
    if (where.empty())
        return text(translator);
    return phrase("%1: %2").arg(where).arg(*this).text(translator) +
           (pointsIntoText ? underlined(place_) : "");
}

} // namespace dtlab
