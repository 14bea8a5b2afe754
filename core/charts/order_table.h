#pragma once

#include "core/charts/chart.h"

// The table that goes with a convergence chart. If the error is e = C dt^p, two runs give the order
//
//     p = log(e1 / e2) / log(dt1 / dt2)

namespace dtlab {

/// Between one point of a convergence chart's curve and the one before it. It is NaN for the first point, and
/// where an error is zero.
double observedOrder(const Series& curve, std::size_t index);

/// A tabular for each curve. The file compiles by itself, and can also be \input into a document.
std::string orderTableInLatex(const Chart& convergence, const Translator& translator);

} // namespace dtlab
