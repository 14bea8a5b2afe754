#include "core/files/field.h"

#include "core/base/text.h"

#include <iterator>
#include <utility>

namespace dtlab {
namespace {

void giveKey(Node& node, const std::string& key)
{
    node.key = key;
    if (node.kind == Node::Kind::List)
        for (Node& item : node.items)
            giveKey(item, key);
}

Node tableBy(std::optional<Node> (Field::*entryOf)() const, const Fields& fields)
{
    Node table;
    for (const Field& each : fields)
        if (std::optional<Node> entry = (each.*entryOf)())
            table.items.push_back(std::move(*entry));
    return table;
}

} // namespace

Field Field::called(Message labelInForms, std::string unitInForms) &&
{
    label = std::move(labelInForms);
    unit = std::move(unitInForms);
    return std::move(*this);
}

Field Field::onlyIf(bool applies) &&
{
    if (!applies) {
        value = Field().value;
        placeholder.reset();
    }
    return std::move(*this);
}

Field Field::withPlaceholder(Node shown) &&
{
    giveKey(placeholder.emplace(std::move(shown)), name);
    return std::move(*this);
}

Field Field::unlessDefault(bool isDefault) &&
{
    if (isDefault) {
        placeholder = entry();
        value = Field().value;
    }
    return std::move(*this);
}

std::optional<Node> Field::shownEntry() const
{
    const std::optional<Node> own = entry();
    return own ? own : placeholder;
}

std::optional<Node> Field::entry() const
{
    std::optional<Node> node = value();
    if (node)
        giveKey(*node, name);
    return node;
}

Fields operator+(Fields first, Fields second)
{
    std::ranges::move(second, std::back_inserter(first));
    return first;
}

std::vector<Key> keysFor(Reader& in, const Fields& fields)
{
    std::vector<Key> keys;
    keys.reserve(fields.size());
    for (const Field& each : fields)
        keys.push_back({each.name, [&in, &each](const Node& node) { each.read(in, node); }});
    return keys;
}

void readFields(Reader& in, const Node& table, const Fields& fields)
{
    in.table(table, keysFor(in, fields));
}

void readUsedFields(Reader& in, const Node& table, const std::function<Fields()>& fields)
{
    readFields(in, table, fields());
    if (in.failed())
        return;
    const Fields now = fields();
    for (const Node& entry : table.items) {
        const auto usesIt = [&](const Field& each) {
            return each.name == lowerCase(entry.key) && (each.label.empty() || each.shownEntry());
        };
        if (std::ranges::none_of(now, usesIt))
            in.remark(phrase("“%1” has no effect beside the other keys here.").arg(entry.key), entry);
    }
}

const Node& entryOrTable(const Node& table, std::string_view key)
{
    const auto found =
        std::ranges::find(table.items, key, [](const Node& entry) { return lowerCase(entry.key); });
    return found == table.items.end() ? table : *found;
}

bool hasEntry(const Node& table, std::string_view key)
{
    return &entryOrTable(table, key) != &table;
}

void eraseEntries(Node& table, const std::vector<std::string>& keys)
{
    std::erase_if(table.items,
                  [&](const Node& entry) { return std::ranges::count(keys, lowerCase(entry.key)) > 0; });
}

Node tableOf(const Fields& fields)
{
    return tableBy(&Field::entry, fields);
}

Node shownTableOf(const Fields& fields)
{
    return tableBy(&Field::shownEntry, fields);
}

Node sectionOf(const Fields& fields)
{
    Node table = tableOf(fields);
    table.isSection = true;
    return table;
}

Node listOf(std::vector<Node> items)
{
    return {.kind = Node::Kind::List, .items = std::move(items)};
}

Range readRange(Reader& in, const Node& node, Bounds bounds)
{
    const std::vector<double> ends = in.numbers(node, 2, bounds);
    if (ends[0] >= ends[1])
        in.fail(phrase("“%1” must go from a smaller number to a larger one.").arg(node.key), node);
    return {ends[0], ends[1]};
}

Node translationsOf(const Message& words)
{
    Node table;
    for (const Language& language : languages())
        if (const std::string text = words.text({language}); language.alwaysWritten || text != words.text())
            table.add(std::string(language.code), nodeOf(text));
    return table;
}

Node nodeOfWords(const Message& words)
{
    const auto differs = [&](const Language& language) { return words.text({language}) != words.text(); };
    return std::ranges::any_of(languages(), differs) ? translationsOf(words) : nodeOf(words.text());
}

Field section(std::string name, std::function<Fields()> fields)
{
    const auto read = [fields](Reader& in, const Node& table) { readFields(in, table, fields()); };
    return {std::move(name), read, [fields = std::move(fields)] {
                Node table = sectionOf(fields());
                return table.items.empty() ? std::nullopt : std::optional(std::move(table));
            }};
}

Field repeated(std::string name, std::function<void(Reader&, const Node&)> readOne,
               std::function<std::vector<Node>()> tables)
{
    return {std::move(name),
            [readOne = std::move(readOne)](Reader& in, const Node& node) {
                for (const Node& item : Reader::list(node))
                    if (!in.failed())
                        readOne(in, item);
            },
            [tables = std::move(tables)] {
                Node list = listOf(tables());
                return list.items.empty() ? std::nullopt : std::optional(std::move(list));
            }};
}

} // namespace dtlab
