#pragma once

#include "core/base/result.h"
#include "core/code/carried.h"

namespace dtlab::code {

/// Which variables make up one moving coordinate.
struct Roles {
    enum class Form {
        PositionAndVelocity,
        TwoPositions, ///< Verlet's.
        FirstOrder,   ///< y' = f(t, y).
    };

    Form form = Form::PositionAndVelocity;
    Carried x;
    Carried partner; ///< The velocity, or the last position.
    int step = -1;   ///< The value that is dt; -1 if none is.
    int stepPower = 1;
    int lastStep = -1; ///< And dt_prev.
    double fitness = 0;
};

/// What the user has said, by role: x, v, x_prev, y, dt.
using Names = std::map<std::string, std::string>;

/// The likeliest roles first, and then the other coordinates that move with the same step.
Result<std::vector<Roles>> rolesIn(const Flow& flow, const Names& names);

} // namespace dtlab::code
