#pragma once

#include "core/base/range.h"
#include "core/files/reader.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <stdexcept>

// A key of a file is described once, by a row such as
//
//     field("mass", body.mass, positive).called(phrase("Mass"), "kg")
//
// and that row serves to read the key, to write it, and to edit it in a form.

namespace dtlab {

/// What one value of an enum is called: `word` in files, and `name` in the window.
template <class Enum>
struct Keyword {
    Enum value;
    std::string word;
    Message name;
};

template <class Enum>
using Keywords = std::vector<Keyword<Enum>>;

template <class Enum>
const Keyword<Enum>& keywordFor(Enum value, const Keywords<Enum>& keywords)
{
    const auto found = std::ranges::find(keywords, value, &Keyword<Enum>::value);
    if (found == keywords.end())
        throw std::logic_error("A value is missing from the keywords beside " + keywords.front().word);
    return *found;
}

/// The values that a form offers for a key, each with its name.
using Choices = std::vector<std::pair<Node, Message>>;

/// A key, bound to the variable that holds its value. The variable must outlive it.
struct Field {
    std::string name;
    std::function<void(Reader&, const Node&)> read;
    /// The present value, or nothing where a file leaves the key out.
    std::function<std::optional<Node>()> value = [] { return std::nullopt; };

    // For forms, which show only the fields that have a label:
    Message label;
    std::string unit;
    std::function<Choices()> choices; ///< Null where a value is typed.
    std::optional<Node> placeholder;  ///< Shown while there is no value.
    bool isOpenList = false;          ///< Its value is a list of any length.

    Field called(Message labelInForms, std::string unitInForms = {}) &&;
    /// The key is always read, but is written and shown only where it has a meaning.
    Field onlyIf(bool applies) &&;
    Field withPlaceholder(Node shown) &&;
    /// For a key that earlier releases lack. At its default it is shown but not written, so they can open the
    /// file.
    Field unlessDefault(bool isDefault) &&;

    /// The value, under this key.
    std::optional<Node> entry() const;
    /// The same, or else the placeholder.
    std::optional<Node> shownEntry() const;
};

using Fields = std::vector<Field>;

Fields operator+(Fields first, Fields second);

/// For Reader::table(). The fields must outlive the keys.
std::vector<Key> keysFor(Reader& in, const Fields& fields);
/// Stores each entry of the table through its field, in the fields' order. Any other key is a mistake.
void readFields(Reader& in, const Node& table, const Fields& fields);
/// The same, with a remark on each entry that turns out to have no meaning beside the others. Which fields
/// have one depends on their values, so `fields` is asked for them again afterwards.
void readUsedFields(Reader& in, const Node& table, const std::function<Fields()>& fields);
/// The place to blame for a key: its entry, or the table if it has none.
const Node& entryOrTable(const Node& table, std::string_view key);
/// Keys are given in lower case here, and match however the file spells them.
bool hasEntry(const Node& table, std::string_view key);
void eraseEntries(Node& table, const std::vector<std::string>& keys);
/// A table of every field that has a value.
Node tableOf(const Fields& fields);
/// With placeholders too.
Node shownTableOf(const Fields& fields);
/// The table of values, to be written under a heading of its own.
Node sectionOf(const Fields& fields);
/// One for each item, of the fields that `fieldsOf` gives for it.
template <class Item, class FieldsOf>
std::vector<Node> sectionsOf(std::vector<Item>& items, const FieldsOf& fieldsOf)
{
    std::vector<Node> tables;
    tables.reserve(items.size());
    for (Item& item : items)
        tables.push_back(sectionOf(fieldsOf(item)));
    return tables;
}
Node listOf(std::vector<Node> items);

/// A list of two numbers, the smaller first.
Range readRange(Reader& in, const Node& node, Bounds bounds = {});

template <class T>
concept IsOptional = requires(T value) { value.has_value(); };

/// Reads a value as its type demands. `allowed` is the Bounds of its numbers, or the Keywords of its enum.
template <class T, class Allowed = Bounds>
void readValue(Reader& in, const Node& node, T& value, const Allowed& allowed = {})
{
    if constexpr (IsOptional<T>) {
        readValue(in, node, value.emplace(), allowed);
    } else if constexpr (std::same_as<T, bool>) {
        value = in.flag(node);
    } else if constexpr (std::integral<T>) {
        // Without bounds of its own, it must still fit an int.
        const auto fitted = [](double bound) {
            return std::isinf(bound) ? (bound < 0 ? -1 : 1) * std::int64_t{std::numeric_limits<int>::max()}
                                     : static_cast<std::int64_t>(bound);
        };
        value = static_cast<T>(in.wholeNumber(node, fitted(allowed.least), fitted(allowed.most)));
    } else if constexpr (std::floating_point<T>) {
        value = in.number(node, allowed);
    } else if constexpr (std::same_as<T, std::string>) {
        value = in.text(node);
    } else if constexpr (std::same_as<T, Message>) {
        value = in.words(node);
    } else if constexpr (std::same_as<T, Range>) {
        value = readRange(in, node, allowed);
    } else if constexpr (std::is_enum_v<T>) {
        std::vector<std::string> words(allowed.size());
        std::ranges::transform(allowed, words.begin(), &Keyword<T>::word);
        value = allowed[in.choice(node, words)].value;
    } else if constexpr (requires { value.clear(); }) { // A vector or a set, of any length.
        value.clear();
        for (const Node& item : Reader::list(node)) {
            typename T::value_type one{};
            readValue(in, item, one, allowed);
            value.insert(value.end(), std::move(one));
        }
    } else { // A fixed count of numbers.
        in.numbers(node, value.size());
        for (int i = 0; i < std::ssize(value) && !in.failed(); ++i)
            readValue(in, node.items[i], value[i], allowed);
    }
}

template <class T>
Key Reader::key(std::string name, T& target, Bounds bounds)
{
    return {std::move(name),
            [this, &target, bounds](const Node& node) { readValue(*this, node, target, bounds); }};
}

/// A table of texts by the codes of their languages.
Node translationsOf(const Message& words);
/// That table, or a plain text if it is the same in every language.
Node nodeOfWords(const Message& words);

/// The inverse of readValue().
template <class T, class Allowed = Bounds>
Node nodeOf(const T& value, const Allowed& allowed = {})
{
    if constexpr (std::same_as<T, bool>) {
        return {.kind = Node::Kind::Flag, .flag = value};
    } else if constexpr (std::is_arithmetic_v<T>) {
        return {.kind = Node::Kind::Number, .number = static_cast<double>(value)};
    } else if constexpr (std::convertible_to<const T&, std::string>) {
        return {.kind = Node::Kind::Text, .text = value};
    } else if constexpr (std::same_as<T, Message>) {
        return nodeOfWords(value);
    } else if constexpr (std::same_as<T, Range>) {
        return listOf({nodeOf(value.min), nodeOf(value.max)});
    } else if constexpr (std::is_enum_v<T>) {
        return nodeOf(keywordFor(value, allowed).word);
    } else {
        Node list = listOf({});
        for (const auto& item : value)
            list.items.push_back(nodeOf(item, allowed));
        return list;
    }
}

/// The key `name` stands for this variable. An optional one is left out of files while it is empty.
template <class T, class Allowed = Bounds>
Field field(std::string name, T& variable, const Allowed& allowed = {})
{
    Field bound{
        std::move(name),
        [&variable, allowed](Reader& in, const Node& node) { readValue(in, node, variable, allowed); },
        [&variable, allowed]() -> std::optional<Node> {
            if constexpr (IsOptional<T>)
                return variable ? std::optional(nodeOf(*variable, allowed)) : std::nullopt;
            else
                return nodeOf(variable, allowed);
        }};
    bound.isOpenList = !std::same_as<T, std::string> && requires { variable.clear(); };
    if constexpr (!std::same_as<Allowed, Bounds>)
        bound.choices = [allowed] {
            Choices choices;
            for (const auto& keyword : allowed)
                choices.emplace_back(nodeOf(keyword.word), keyword.name);
            return choices;
        };
    return bound;
}

/// A key that holds a table of further keys, written under the heading [name].
Field section(std::string name, std::function<Fields()> fields);

/// A key that holds any number of tables, each written under [[name]]. `readOne` reads one more, and
/// `tables` gives all that there are.
Field repeated(std::string name, std::function<void(Reader&, const Node&)> readOne,
               std::function<std::vector<Node>()> tables);

} // namespace dtlab
