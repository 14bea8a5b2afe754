#pragma once

#include "core/files/reader.h"
#include "core/language/compiler.h"

namespace dtlab {

/// A chain of comparisons between measurements, such as "0.9 < lowest <= highest < 1.1".
struct Condition {
    std::string name; ///< What it claims, or the id of a choice or a goal.
    std::string text;
    Place place;

    /// A comparison with NaN does not hold.
    Result<bool> holds(const Values& measured) const;
    /// The chain with numbers in place of its expressions.
    std::string withNumbers(const Values& measured) const;
};

/// A table of them, by name.
std::vector<Condition> readConditions(Reader& in, const Node& table);

/// One that cannot be evaluated does not hold.
bool allHold(const std::vector<Condition>& conditions, const Values& measured);
/// Fails at the first that cannot be evaluated.
Result<int> countHolding(const std::vector<Condition>& conditions, const Values& measured);

} // namespace dtlab
