#include "core/files/node.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/language/characters.h"

#include <toml++/toml.h>

#include <algorithm>
#include <utility>

namespace dtlab {
namespace {

Node converted(const toml::node& value, const std::string& key, const std::string& source)
{
    Node node{.key = key, .place = {source, static_cast<int>(value.source().begin.line)}};
    if (const toml::table* table = value.as_table()) {
        // toml++ sorts a table's keys, but the order written often carries meaning.
        std::vector<std::pair<const toml::key*, const toml::node*>> entries;
        for (const auto& [name, entry] : *table)
            entries.emplace_back(&name, &entry);
        std::ranges::stable_sort(entries, [](const auto& a, const auto& b) {
            return a.first->source().begin < b.first->source().begin;
        });
        for (const auto& [name, entry] : entries)
            node.items.push_back(converted(*entry, std::string(name->str()), source));
    } else if (const toml::array* list = value.as_array()) {
        node.kind = Node::Kind::List;
        for (const toml::node& item : *list)
            node.items.push_back(converted(item, key, source));
    } else if (value.is_number()) {
        node.kind = Node::Kind::Number;
        node.number =
            value.is_integer() ? static_cast<double>(value.as_integer()->get()) : value.value_or(0.0);
    } else if (value.is_boolean()) {
        node.kind = Node::Kind::Flag;
        node.flag = value.value_or(false);
    } else {
        node.kind = Node::Kind::Text;
        node.text = value.value_or(std::string());
    }
    return node;
}

/// Refuses what toml++ would not survive: it recurses once for each part of a dotted key, and holds
/// every value in memory.
Result<void> checkSize(std::string_view text, const std::string& source, int mostValues)
{
    Place place{source, 1};
    int dots = 0;
    int values = 0;
    std::string_view closer; // Of the string or the comment that we are in.
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        place.line += c == '\n' ? 1 : 0;
        if (closer.empty() && (c == '"' || c == '\'')) {
            closer = text.substr(i, text.substr(i, 3) == std::string(3, c) ? 3 : 1);
            i += closer.size() - 1;
        } else if (closer.empty()) {
            closer = c == '#' ? "\n" : "";
            values += c == ',' || c == '=' || c == '[' ? 1 : 0;
            dots = c == ',' || c == '=' || c == '\n' || c == '#' ? 0 : dots + (c == '.' ? 1 : 0);
        } else if (c == '\\' && closer[0] == '"' && text.substr(i + 1, 1) != "\n") {
            ++i;
        } else if (text.substr(i).starts_with(closer) || (c == '\n' && closer.size() == 1)) {
            // A long string may end in quotes of its own.
            while (closer.size() == 3 && text.substr(i + 1).starts_with(c))
                ++i;
            closer = {};
        }
        if (dots > limits::nesting)
            return failure(phrase("A key may have at most %1 parts.").arg(limits::nesting).at(place));
        if (values > mostValues)
            return failure(phrase("A file may hold at most %1 values.").arg(mostValues).at(place));
    }
    return {};
}

/// The nearest line that the text has, with its words.
Place placeIn(std::string_view text, const std::string& source, const toml::source_position& position)
{
    Place place{.source = source, .line = 1, .column = static_cast<int>(position.column)};
    for (; std::cmp_less(place.line, position.line) && text.find('\n') != std::string_view::npos;
         ++place.line)
        text.remove_prefix(text.find('\n') + 1);
    place.excerpt = text.substr(0, text.find('\n'));
    return place;
}

/// For the item of a list at which reading stopped, if it is a fraction, or a decimal that TOML does not
/// take.
Message adviceOnNumber(const std::u32string& line, int column)
{
    const std::size_t at = std::min<std::size_t>(std::max(column, 2) - 2, line.size());
    const std::size_t first = line.find_last_of(U"[,=", at) + 1;
    const std::string item(
        trimmed(encodeUtf8(line.substr(first, line.find_first_of(U"],#", first) - first))));
    const std::size_t point = item.find('.');
    if (point != std::string::npos && plainNumber(item) &&
        (point + 1 == item.size() || item.find_first_not_of("+-") == point))
        return phrase("A number needs a digit on each side of its point: type %1 in place of %2.")
            .arg(point + 1 == item.size() ? item + '0' : item.substr(0, point) + '0' + item.substr(point))
            .arg(item);
    if (first > 0 && line[first - 1] != U'=' && item.find('"') == std::string::npos &&
        item.find_first_of("/(*") != std::string::npos)
        return phrase("Put it in quotes: %1").arg('"' + item + '"');
    return {};
}

/// TOML wants plain punctuation, and quotes where a person writing mathematics would use none.
Message adviceOn(const Place& place)
{
    const std::string_view line = place.excerpt;
    const std::u32string characters = decodeUtf8(line);
    if (characters.find_first_of(U"“”") != std::u32string::npos)
        return phrase("Use straight quotes (\"), not curly ones.");
    if (trimmed(line).starts_with("```"))
        return phrase("Remove this line, which is left over from Markdown.");
    // What a word processor or an input method puts in place of a space or a sign.
    const char32_t typed =
        place.column >= 1 && place.column <= std::ssize(characters) ? characters[place.column - 1] : U' ';
    const char32_t meant = plainCharacter(typed);
    if (typed > 0x7F && meant == U' ')
        return phrase("This is a special kind of space. Type an ordinary one.");
    if (typed > 0x7F && meant < 0x7F)
        return phrase("Type a plain %1 in place of %2.")
            .arg(encodeUtf8({&meant, 1}))
            .arg(encodeUtf8({&typed, 1}));
    if (const Message advice = adviceOnNumber(characters, place.column); !advice.empty())
        return advice;
    const std::size_t equals = line.find('=');
    if (equals == std::string_view::npos)
        return {};
    const std::string key(trimmed(line.substr(0, equals)));
    const std::string value(trimmed(line.substr(equals + 1, line.find('#', equals) - equals - 1)));
    const auto isBare = [](char c) { return c > ' ' && c != '\''; };
    if (!key.empty() && key.find_first_of("\" ") == std::string::npos && !std::ranges::all_of(key, isBare))
        return phrase("Put it in quotes: %1").arg('"' + key + "\" = " + value);
    if (!value.empty() && value.find_first_of("\"[{") == std::string::npos)
        return phrase("Put it in quotes: %1").arg(key + " = \"" + value + '"');
    return {};
}

} // namespace

Result<Node> parseToml(std::string_view text, const std::string& source, int mostValues)
{
    if (trimmed(text).empty())
        return failure(phrase("The file is empty.").at({source}));
    if (const Result<void> fits = checkSize(text, source, mostValues); !fits)
        return failure(fits.error());
    try {
        return converted(toml::parse(text), "", source);
    } catch (const toml::parse_error& error) {
        const Place place = placeIn(text, source, error.source().begin);
        const bool repeatsKey = error.description().find("redefine") != std::string_view::npos;
        const bool breaksText = error.description().find("control characters") != std::string_view::npos &&
                                std::ranges::count(place.excerpt, '"') % 2 == 1;
        const Message advice = repeatsKey ? phrase("This key is given twice.")
                               : breaksText && adviceOn(place).empty()
                                   ? phrase("A quote is not closed on this line.")
                                   : adviceOn(place);
        return failure(phrase("This is not valid TOML. %1")
                           .arg(advice.empty() ? verbatim(error.description()) : advice)
                           .at(place));
    }
}

} // namespace dtlab
