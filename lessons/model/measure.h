#pragma once

#include "core/base/progress.h"
#include "core/experiment/plan.h"

namespace dtlab {

/// A named number that a step's text and claims can use. No result is ever typed into a lesson.
struct Measure {
    enum class Kind {
        Derived, ///< An expression of earlier measurements.
        Last,    ///< An expression of the row: at the end of a run, or its least or greatest along it.
        Min,
        Max,
        Order,      ///< The fitted order of convergence.
        StableUpTo, ///< The largest dt at which the system's rates at the start stay inside the stability
                    ///< region.
    };

    std::string name;
    Kind kind = Kind::Derived;
    std::string expression;
    std::string method;           ///< Which curve, by method or ...
    int run = 0;                  ///< ... by number, from 1; by default the first.
    std::optional<Experiment> on; ///< A side experiment, which the step's sliders do not change.
    Place place;
};

/// The measurements, with `dt`, `duration` and the system's parameters.
Result<Values> measureAll(const std::vector<Measure>& measures, const Plan& plan,
                          const Progress& progress = {});

} // namespace dtlab
