#pragma once

#include "core/base/result.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace dtlab {

enum class Direction { Forward, Backward, ThereAndBack };

/// Which steps a run takes.
struct Schedule {
    std::vector<double> dt{1}; ///< Positive lengths, repeated in turn.
    std::int64_t steps = 0;    ///< One way. Unused with a tolerance.
    double duration = 0;       ///< One way: what those steps add up to.
    std::optional<double> tolerance;
    Direction direction = Direction::Forward;

    /// The time that the first n steps take. It is a product, not a running sum, so it gathers no round-off.
    double timeOf(std::int64_t n) const;
    double meanStep() const { return timeOf(std::ssize(dt)) / static_cast<double>(dt.size()); }
    int legs() const { return direction == Direction::ThereAndBack ? 2 : 1; }
    bool stepVaries() const { return tolerance || dt.size() > 1; }
};

Schedule scheduleOfSteps(std::vector<double> dt, std::int64_t steps);
/// The fewest whole steps that reach the duration.
Result<Schedule> scheduleOfDuration(std::vector<double> dt, double duration);

} // namespace dtlab
