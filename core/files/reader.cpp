#include "core/files/reader.h"

#include "core/base/text.h"
#include "core/files/field.h"
#include "core/language/compiler.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace dtlab {

void Reader::fail(const Message& reason, const Node& node)
{
    if (!error_)
        error_ = reason.at(node.place);
}

void Reader::table(const Node& node, const std::vector<Key>& keys)
{
    std::vector<std::string> names;
    for (const Key& key : keys)
        if (std::ranges::count(names, key.name) == 0) // A key may be read more than once.
            names.push_back(key.name);
    const std::span<const Node> all = entries(node);

    // A later format may bring keys that we do not know, and should be refused as such.
    const auto readAll = [&](const Key& key) {
        for (const Node& entry : all)
            if (lowerCase(entry.key) == key.name && !failed())
                key.read(entry);
    };
    const bool hasFormat = !keys.empty() && keys.front().name == "format";
    if (hasFormat)
        readAll(keys.front());
    for (const Node& entry : all)
        if (!failed() && std::ranges::find(names, lowerCase(entry.key)) == names.end())
            fail(withSuggestion(phrase("There is no key “%1” here.").arg(entry.key), entry.key, names),
                 entry);
    std::for_each(keys.begin() + (hasFormat ? 1 : 0), keys.end(), readAll);
}

std::span<const Node> Reader::entries(const Node& node)
{
    if (node.kind == Node::Kind::Table)
        return node.items;
    fail(phrase("“%1” must be a table of keys and values.").arg(node.key), node);
    return {};
}

void Reader::require(const Node& node, const std::string& key)
{
    if (!hasEntry(node, key))
        fail(phrase("The key “%1” is missing.").arg(key), node);
}

double Reader::number(const Node& node, Bounds bounds)
{
    const double value =
        node.kind == Node::Kind::Text ? take(readNumber(node.text, node.place)) : node.number;
    if ((node.kind != Node::Kind::Text && node.kind != Node::Kind::Number) || !std::isfinite(value))
        fail(phrase("“%1” must be a finite number.").arg(node.key), node);
    else if (bounds.excludesLeast && value <= bounds.least)
        fail(phrase("“%1” must be greater than %2, not %3.")
                 .arg(node.key)
                 .arg(exactText(bounds.least))
                 .arg(exactText(value)),
             node);
    else if (value < bounds.least)
        fail(phrase("“%1” must be at least %2, not %3.")
                 .arg(node.key)
                 .arg(exactText(bounds.least))
                 .arg(exactText(value)),
             node);
    else if (value > bounds.most)
        fail(phrase("“%1” may be at most %2, not %3.")
                 .arg(node.key)
                 .arg(exactText(bounds.most))
                 .arg(exactText(value)),
             node);
    return failed() ? std::clamp(1.0, bounds.least, bounds.most) : value;
}

std::int64_t Reader::wholeNumber(const Node& node, std::int64_t least, std::int64_t most)
{
    const double value = number(node, {static_cast<double>(least), static_cast<double>(most)});
    if (value != std::floor(value))
        fail(phrase("“%1” must be a whole number, not %2.").arg(node.key).arg(value), node);
    return static_cast<std::int64_t>(value);
}

bool Reader::flag(const Node& node)
{
    if (node.kind == Node::Kind::Flag)
        return node.flag;
    const std::string word =
        node.kind == Node::Kind::Number ? exactText(node.number) : lowerCase(trimmed(node.text));
    if (word == "true" || word == "on" || word == "yes" || word == "1")
        return true;
    if (word != "false" && word != "off" && word != "no" && word != "0")
        fail(phrase("“%1” must be true or false.").arg(node.key), node);
    return false;
}

std::string Reader::text(const Node& node)
{
    if (node.kind == Node::Kind::Number)
        return exactText(node.number);
    if (node.kind != Node::Kind::Text)
        fail(phrase("“%1” must be a text in quotes.").arg(node.key), node);
    return node.text;
}

Message Reader::words(const Node& node)
{
    return node.kind == Node::Kind::Table ? wordsAmong(node, {}, {}) : verbatim(text(node));
}

Message Reader::wordsAmong(const Node& node, const std::vector<Key>& others, const Message& earlier)
{
    std::map<Language, std::string> texts{{sourceLanguage, earlier.text()}};
    std::vector<Key> keys;
    for (const Language& language : languages())
        keys.push_back(key(std::string(language.code), texts[language]));
    const std::map<Language, std::string> before = texts;
    table(node, keys + others);
    return texts == before ? earlier
                           : inEachLanguage([&](const Language& language) { return texts[language]; });
}

std::size_t Reader::choice(const Node& node, const std::vector<std::string>& options)
{
    const std::string typed(trimmed(text(node)));
    const auto found = std::ranges::find(options, lowerCase(typed));
    if (found != options.end())
        return found - options.begin();
    fail(
        withSuggestion(phrase("“%1” is not a known value of “%2”.").arg(typed).arg(node.key), typed, options),
        node);
    return 0;
}

std::vector<double> Reader::numbers(const Node& node, std::size_t size, Bounds bounds)
{
    std::vector<double> values(size, 1);
    if (node.kind != Node::Kind::List || node.items.size() != size)
        fail(phrase("“%1” must be a list of %2 numbers.").arg(node.key).arg(size), node);
    else
        std::ranges::transform(node.items, values.begin(),
                               [&](const Node& item) { return number(item, bounds); });
    return values;
}

std::vector<std::string> Reader::texts(const Node& node)
{
    std::vector<std::string> values;
    for (const Node& item : list(node))
        values.push_back(text(item));
    return values;
}

Key Reader::format(int newest)
{
    return {
        "format", [this, newest](const Node& node) {
            if (const int version = count(node, 1, std::numeric_limits<int>::max()); version > newest)
                fail(
                    phrase(
                        "This file has format %1, but this dtlab reads formats up to %2. A newer dtlab can open it.")
                        .arg(version)
                        .arg(newest),
                    node);
        }};
}

std::span<const Node> Reader::list(const Node& node)
{
    return node.kind == Node::Kind::List ? std::span(node.items) : std::span(&node, 1);
}

} // namespace dtlab
