#pragma once

#include "core/base/message.h"
#include "core/language/operations.h"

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
    std::vector<int> arguments; ///< Of a name that its caller said can be called.
    int column = 0;
    int length = 1;
};

/// A syntax tree, stored operands first: one pass from front to back visits it without recursion,
/// and the last term is the root.
struct Expression {
    std::vector<Term> terms;
    Place place;

    Place placeOf(const Term& term) const { return place.atColumn(term.column, term.length); }
};

/// `x'' = ...` has order 2, `dy/dt = ...` order 1, and `r = ...`, which names a quantity, order 0.
struct Equation {
    std::string name;
    int order = 0;
    Expression value;
    Place namePlace;

    /// The same line is the same equation, wherever it was typed.
    bool operator==(const Equation& other) const { return value.place.excerpt == other.value.place.excerpt; }
};

} // namespace dtlab
