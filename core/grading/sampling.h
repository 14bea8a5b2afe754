#pragma once

#include "core/stepping/method.h"

namespace dtlab {

/// A method seen as an explicit Runge-Kutta method, worked out from where it samples the force.
struct Sampling {
    std::vector<double> reach;         ///< How far ahead each stage's state is, in steps.
    std::vector<double> times;         ///< How far ahead its time is.
    std::vector<double> weights;       ///< Of the slopes in the step itself.
    bool weightsAreOfVelocity = false; ///< They differ between x and v, and these are v's.
    std::optional<std::size_t> stale;  ///< The first stage that makes no use of the one before it.
};

/// Nothing for a method of any other kind.
std::optional<Sampling> samplingOf(const Method& method);

} // namespace dtlab
