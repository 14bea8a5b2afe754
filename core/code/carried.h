#pragma once

#include "core/code/flow.h"

namespace dtlab::code {

/// A variable that a step carries forward.
struct Carried {
    std::string key;
    int before = -1; ///< Its value when the step begins, and when it ends.
    int after = -1;
};

/// Every variable that has a value before the step and another after it.
std::vector<Carried> carriedIn(const Flow& flow);

} // namespace dtlab::code
