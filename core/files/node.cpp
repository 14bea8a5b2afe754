#include "core/files/node.h"

#include "core/base/limits.h"
#include "core/base/text.h"

#include <toml++/toml.h>

#include <algorithm>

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

/// toml++ recurses once for each part of a dotted key, and overflows its stack on a very long one.
bool hasDeepKey(std::string_view line)
{
    int dots = 0;
    char quote = 0;
    for (std::size_t i = 0; i < line.size() && dots <= limits::nesting; ++i) {
        const char c = line[i];
        if (quote != 0 && c == '\\' && quote == '"')
            ++i;
        else if (quote != 0)
            quote = c == quote ? '\0' : quote;
        else if (c == '"' || c == '\'')
            quote = c;
        else if (c == '#')
            break;
        else if (c == '.')
            ++dots;
        else if (c == ',' || c == '=')
            dots = 0;
    }
    return dots > limits::nesting;
}

/// TOML wants quotes where a person writing mathematics would use none.
Message adviceOn(std::string_view line)
{
    if (line.find("“") != std::string_view::npos || line.find("”") != std::string_view::npos)
        return phrase("Use straight quotes (\"), not curly ones.");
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

Result<Node> parseToml(std::string_view text, const std::string& source)
{
    if (trimmed(text).empty())
        return failure(phrase("The file is empty.").at({source}));
    const std::vector<std::string> lines = split(text, '\n');
    if (const auto deep = std::ranges::find_if(lines, hasDeepKey); deep != lines.end())
        return failure(phrase("A key may have at most %1 parts.")
                           .arg(limits::nesting)
                           .at({source, static_cast<int>(deep - lines.begin()) + 1}));
    try {
        return converted(toml::parse(text), "", source);
    } catch (const toml::parse_error& error) {
        const int line =
            std::clamp(static_cast<int>(error.source().begin.line), 1, static_cast<int>(lines.size()));
        const Place place{source, line, lines[line - 1], static_cast<int>(error.source().begin.column)};
        const bool repeatsKey = error.description().find("redefine") != std::string_view::npos;
        const Message advice = repeatsKey ? phrase("This key is given twice.") : adviceOn(place.excerpt);
        return failure(phrase("This is not valid TOML. %1")
                           .arg(advice.empty() ? verbatim(error.description()) : advice)
                           .at(place));
    }
}

} // namespace dtlab
