#pragma once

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

} // namespace dtlab
