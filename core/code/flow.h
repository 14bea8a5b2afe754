#pragma once

#include "core/language/rule.h"

#include <map>
#include <set>

namespace dtlab::code {

/// One value that a step reads or works out. Values are numbered in the order in which they come about.
struct Value {
    enum class Kind {
        Input, ///< What a variable holds when the step begins.
        Number,
        Arithmetic,
        Assigned, ///< Its operand, as it was put into the variable `name`.
        Call,     ///< Of a function that we cannot see into, and that may work out a force.
        Pure,     ///< Likewise, but it depends on its operands alone, as sin and length do.
        Unreadable,
    };

    Kind kind = Kind::Number;
    std::string name;
    std::vector<int> operands;
    double number = 0;
    Operation operation = Operation::Add;
    int line = 0;
    int depth = 0;
};

/// The flow of data through one step. A variable's key is its path: "body.pos", "y[0]", or "x@1" for x at the
/// next step.
struct Flow {
    std::vector<Value> values;
    std::map<std::string, int> inputs;
    std::map<std::string, std::vector<int>> assignments; ///< Within the step, in order.
    std::vector<int> returned;
    int firstOfStep = 0; ///< The values before this one are constants that were set up earlier.

    /// What was passed over, by the variable that it would have changed; under "" if that is not known.
    std::multimap<std::string, Finding> omissions;
    std::set<std::string> inlined; ///< The functions that were followed.
    std::set<std::string> mixed;   ///< Vectors that are used both whole and by component.
    std::string component;         ///< The one that stands for each of those, if any.
    bool buildsVectors = false;
    bool isTooLarge = false;

    const Value& operator[](int id) const { return values[id]; }
    /// Past any assignments that only pass it on.
    int originOf(int id) const;
    /// What the variable holds just before the value `when` comes about; -1 if the step never touches it.
    int heldBefore(const std::string& key, int when) const;
};

/// Adds the note, unless it is there already.
void addNote(std::vector<Finding>& notes, const Finding& note);

Message unreadableLine();
/// The refusal of a position or a velocity that this line overwrites.
Message notCarriedOn(const std::string& key, int line);

/// A key as its user would write it.
std::string shownKey(const std::string& key);
/// What the user calls a value: a variable's name, or a number.
std::string nameOfValue(const Flow& flow, int id);

} // namespace dtlab::code
