#pragma once

#include "core/base/message.h"
#include "core/language/operations.h"

#include <optional>
#include <string>
#include <vector>

namespace dtlab {

struct Term {
    enum class Kind { Number, Name, Operation };

    Kind kind = Kind::Number;
    double number = 0;
    std::string name;      ///< With its primes.
    bool likeCall = false; ///< The name stands before "(", so it may be a misspelt function.
    Operation operation = Operation::Add;
    int a = -1; ///< The operands, as indices of earlier terms.
    int b = -1;
    std::vector<int> arguments; ///< Of a name that is called.
    std::string tex;            ///< Stands in for the name in an echo, as x_{i+1} does.
    int column = 0;
    int length = 1;
};

/// A syntax tree, stored operands first: one pass from front to back visits it without recursion,
/// and the last term is the root.
struct Expression {
    std::vector<Term> terms;
    Place place;

    Place placeOf(const Term& term) const { return place.atColumn(term.column, term.length); }
    int root() const { return static_cast<int>(terms.size()) - 1; }
    /// Each returns the index of the new term.
    int add(Term term);
    int add(Operation operation, int a, int b = -1);
    /// Adds all the terms of another tree, and returns the index of its root.
    int graft(const Expression& other);
    /// The term at `top` with all that it needs, and nothing else.
    Expression under(int top) const;
};

/// `x'' = ...` has order 2, `dy/dt = ...` order 1, and `r = ...`, which names a quantity, order 0.
struct Equation {
    std::string name;
    int order = 0;
    Expression value;
    Place namePlace;
};

/// `g(u) = u - u^3`.
struct OwnFunction {
    std::vector<std::string> parameters;
    Expression value;
};

/// A line of equations as it was typed. What it means depends on the other lines, and on which names have
/// values.
struct TypedLine {
    Place place; ///< Its excerpt is the text.

    /// The same text is the same line, wherever it was typed.
    bool operator==(const TypedLine& other) const { return place.excerpt == other.place.excerpt; }
};

/// A change to the typed text.
struct Rewrite {
    Message label;
    Place place; ///< What is replaced. Without a column, `text` is a new last line.
    std::string text;
};

/// Adds the line `par NAME = 1`.
Rewrite parameterCalled(const std::string& name);

/// A choice that was made in reading, or a line that has no effect.
struct Doubt {
    Message remark;
    std::optional<Rewrite> alternative; ///< What to type for the other reading.
    std::string unusedName;             ///< If it is about a name that nothing uses.
};

/// Adds the doubt, unless the same words are there already.
void addDoubt(std::vector<Doubt>& doubts, Doubt doubt);

} // namespace dtlab
