#include "core/files/write_toml.h"

#include "core/base/text.h"
#include "core/files/writer.h"

#include <algorithm>

namespace dtlab {
namespace {

bool hasHeading(const Node& entry)
{
    return entry.isSection ||
           (entry.kind == Node::Kind::List && !entry.items.empty() && entry.items[0].isSection);
}

/// `prefix` is the dotted path of the table, ready to stand before one of its keys.
void appendTable(const Node& table, const std::string& prefix, std::string& text)
{
    for (const Node& entry : table.items)
        if (!hasHeading(entry))
            text += tomlKey(entry.key) + " = " + tomlValue(entry) + '\n';
    for (const Node& entry : table.items) {
        const std::string path = prefix + tomlKey(entry.key);
        if (entry.isSection) {
            // The headings of its parts are enough for a table that has nothing else.
            if (entry.items.empty() || !std::ranges::all_of(entry.items, hasHeading))
                text += "\n[" + path + "]\n";
            appendTable(entry, path + '.', text);
        } else if (hasHeading(entry)) {
            for (const Node& item : entry.items)
                appendTable(item, path + '.', text += "\n[[" + path + "]]\n");
        }
    }
}

} // namespace

std::string writeToml(const Node& table, const std::string& within)
{
    std::string text = within.empty() ? "" : '[' + within + "]\n";
    appendTable(table, within.empty() ? "" : within + '.', text);
    return text;
}

std::string tomlValue(const Node& value)
{
    std::vector<std::string> parts;
    parts.reserve(value.items.size());
    for (const Node& item : value.items)
        parts.push_back((value.kind == Node::Kind::Table ? tomlKey(item.key) + " = " : "") + tomlValue(item));
    switch (value.kind) {
    case Node::Kind::Number: return tomlNumber(value.number);
    case Node::Kind::Text: return tomlText(value.text);
    case Node::Kind::Flag: return tomlFlag(value.flag);
    case Node::Kind::List: return tomlList(parts);
    case Node::Kind::Table: break;
    }
    return "{ " + joined(parts, ", ") + " }";
}

} // namespace dtlab
