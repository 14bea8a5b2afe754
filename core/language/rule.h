#pragma once

#include "core/base/result.h"
#include "core/language/operations.h"

#include <array>

namespace dtlab {

/// The lines of one step, as people write them on a whiteboard, compiled into instructions over
/// registers. Each register holds a whole vector.
///
///     v = v + a(x) * dt
///     x = x + v * dt
struct Rule {
    /// The first registers. A rule for y' = f(t, y) keeps y in X.
    enum Given { X, V, T, Dt, XOld, VOld, XPrev, DtPrev, GivenCount };

    struct Instruction {
        enum class Kind { Constant, Copy, Arithmetic, Acceleration, Slope };

        Kind kind = Kind::Copy;
        int result = 0;
        std::array<int, 3> operands{}; ///< For an Acceleration x, v and t; for a Slope t and y.
        Operation operation = Operation::Add;
        double constant = 0;
        int line = 0; ///< Of the text that it came from.
    };

    std::string text;
    std::vector<Instruction> instructions;
    int registerCount = GivenCount;
    bool isFirstOrder = false;
    bool assignsVelocity = false;
    bool assignsPrevious = false;
    bool readsPrevious = false;
};

/// Mistakes are placed by their line in `text`.
Result<Rule> compileRule(std::string_view text, const std::string& source);

} // namespace dtlab
