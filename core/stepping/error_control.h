#pragma once

#include "core/stepping/stepper.h"

#include <optional>

namespace dtlab {

/// Chooses each step so that its local error stays below tolerance (1 + |y|) in every variable.
///
/// A tableau with an embedded lower order estimates its own error. Any other method takes the
/// step once whole and once in halves, and keeps the halves: by Richardson's argument, their
/// error is the difference over 2^order - 1.
class ErrorControl {
public:
    ErrorControl(const Method& method, Stepper& stepper, double tolerance, double firstStep);

    /// Takes one step from t towards `end`, and returns the new time, which never passes `end`.
    /// Returns nothing where no step is short enough.
    std::optional<double> step(Stepper& stepper, double t, double end);

    /// Calls to f that the stepper does not count, made for comparison or for steps that were rejected.
    std::int64_t extraEvaluations() const { return extraEvaluations_; }

private:
    // Each takes the step if its error is acceptable, and returns that error as a multiple of what is
    // allowed.
    double tryEmbedded(Stepper& stepper, double t, double dt);
    double tryHalves(Stepper& stepper, double t, double dt);

    bool embedded_;
    int order_;
    double tolerance_;
    double nextStep_;
    std::int64_t extraEvaluations_ = 0;
    std::vector<double> before_;
};

} // namespace dtlab
