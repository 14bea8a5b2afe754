#pragma once

#include "core/integrators/tableau.h"

namespace dtlab {

/// A tableau that was printed with few digits misses its conditions by about its last digit. This is the
/// nearest one that meets those of the highest order that its digits allow.
struct Unrounded {
    Tableau tableau;
    int lowerOrder = 0; ///< Of `bLower`, judged likewise.
    int digits = 0;     ///< To which it was rounded; 0 if nothing had to change.
};

Unrounded unrounded(const Tableau& printed);

/// The sum of each row of `a`. In a consistent tableau, those are the stage times `c`.
std::vector<double> rowSums(const Tableau& tableau);

} // namespace dtlab
