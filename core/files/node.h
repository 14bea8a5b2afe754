#pragma once

#include "core/base/limits.h"
#include "core/base/result.h"

#include <string>
#include <vector>

namespace dtlab {

/// A value from a TOML file, or from the command line, that remembers where it came from.
struct Node {
    enum class Kind { Number, Text, Flag, List, Table };

    Kind kind = Kind::Table;
    std::string key; ///< The key that holds it; an item of a list has the list's.
    double number = 0;
    std::string text;
    bool flag = false;
    std::vector<Node> items; ///< A list's items, or a table's entries in the order written.
    Place place;
    bool isSection = false; ///< A table that is to be written under a [heading], rather than in { }.

    /// Appends an entry to a table, and returns it.
    Node& add(std::string name, Node value)
    {
        value.key = std::move(name);
        return items.emplace_back(std::move(value));
    }

    /// The same keys and values are equal, wherever and however they were written.
    bool operator==(const Node& other) const
    {
        return kind == other.kind && key == other.key && number == other.number && text == other.text &&
               flag == other.flag && items == other.items;
    }
};

/// `source` names the text in messages.
Result<Node> parseToml(std::string_view text, const std::string& source, int mostValues = limits::fileValues);

} // namespace dtlab
