#pragma once

#include "core/stepping/method.h"

#include <complex>
#include <functional>

namespace dtlab {

/// Of z = lambda dt: positive where the method's solution of y' = lambda y dies away, negative where it
/// grows, and zero on the edge of the stability region.
using StabilityMargin = std::function<double(std::complex<double> z)>;

/// A method for x'' = a cannot step y' = lambda y. It is tried on the damped oscillator whose two rates
/// are lambda and its conjugate, so its margin says nothing about a system whose rates are real.
StabilityMargin stabilityMargin(const Method& method);

/// The eigenvalues of the system's Jacobian at its start; none if it is very large, or they are not finite.
std::vector<std::complex<double>> eigenvaluesAtStart(const System& system);

/// The step up to which none of those rates grows by more than round-off under the method; infinity if
/// there is no limit. Rates that grow in truth are left out. NaN where a method for x'' = a meets a real
/// rate, of which its margin says nothing.
double largestStableStep(const Method& method, const System& system);

} // namespace dtlab
