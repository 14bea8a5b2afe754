#pragma once

#include "core/files/field.h"
#include "core/stepping/schedule.h"
#include "core/stepping/stepper.h"

namespace dtlab {

/// How to step, as a file or the user says it. What is left open comes from the layer underneath.
struct Stepping {
    std::vector<double> dt;
    std::optional<double> duration; ///< At most one of duration and steps is given.
    std::optional<std::int64_t> steps;
    std::optional<double> tolerance;
    std::optional<Precision> precision;
    std::optional<Direction> direction;
    std::optional<double> absoluteTolerance;

    void overrideWith(const Stepping& other);
    bool operator==(const Stepping&) const = default;
};

Result<Schedule> scheduleOf(const Stepping& stepping);

/// The key `dt`: one step, or a list of steps that repeats.
Field stepField(std::vector<double>& dt);
/// The keys `dt`, `duration` and `steps`.
Fields timingFields(Stepping& stepping);
/// Those, and the keys that only equations have.
Fields steppingFields(Stepping& stepping);

bool isSteppingKey(const std::string& key);
const Keywords<Direction>& directions();

} // namespace dtlab
