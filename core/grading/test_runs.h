#pragma once

#include "core/stepping/stepper.h"

// Small experiments on a method, from which its report card is made.

namespace dtlab {

/// From our own equations, one to a line, which must be valid.
System testSystem(const std::string& equations, const std::vector<Assignment>& values = {});

/// The first position at the start and after each of these steps; NaN from where an implicit solve fails.
std::vector<double> positionsAfter(const Method& method, const System& system,
                                   const std::vector<double>& steps);

/// How far it falls from rest under a gravity of 9.8.
double fallIn(const Method& method, const std::vector<double>& steps);

/// The share by which the undamped oscillator's squared amplitude grows in a step of omega dt: 0 to
/// round-off where it stays, negative where it dies away.
/// Unless the step is given, ω is 1. For a sound method that makes no difference.
double oscillatorGrowth(const Method& method, double omegaDt, std::optional<double> step = std::nullopt);

/// Whether two measurements agree, but for round-off.
bool isAbout(double a, double b);

} // namespace dtlab
