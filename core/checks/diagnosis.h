#pragma once

#include "core/checks/check.h"

namespace dtlab {

struct Suspect {
    std::string id;                       ///< Of a fault.
    std::vector<std::string> evidence;    ///< The checks that fail as this fault makes them.
    std::vector<std::string> unexplained; ///< Those that fail, and that it cannot account for.
};

/// The faults that fit the measurements, likeliest first. It is not told which are switched on, and
/// so it names a bad setting as readily as a bug. Empty where all pass, or where no known fault fits.
std::vector<Suspect> diagnose(const std::vector<Verdict>& verdicts);
/// What to say where checks fail, and that finds nothing.
Message noSuspectIn(const std::vector<Verdict>& verdicts);
/// What to say before the suspects of an outside engine.
Message caveatOnOutsideSuspects();

} // namespace dtlab
