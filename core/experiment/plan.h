#pragma once

#include "core/analysis/reference.h"
#include "core/experiment/experiment.h"

namespace dtlab {

/// An experiment on equations, checked and compiled, with every default filled in. Running it cannot fail.
struct Plan {
    Experiment experiment;
    std::shared_ptr<const System> system;
    Schedule schedule;
    std::vector<Method> methods;
    std::vector<Trial> trials;
    std::vector<ChartKind> charts;
    std::vector<std::string> columns; ///< What tables call the variables.
    std::string plot;
    std::array<std::string, 2> plane;
    Animation animation;

    /// The true solution of this plan's system, or of a trial's.
    Reference referenceFor(const System& which) const;
    /// Computes the plot, the plane's two axes, and x and y of each point of the animation, in that order.
    Evaluator<double> probeFor(const System& which) const;
    About about(const std::string& name) const;
    bool shows(ChartKind kind) const;
    /// How long the longest trial plays.
    double length() const;
};

/// Where probeFor() puts what.
enum ProbeOutput { ProbePlot, ProbePlaneX, ProbePlaneY, ProbeFirstPoint };

Result<Plan> makePlan(const Experiment& experiment);

/// 0 where the system names no energy.
double startEnergy(const System& system);

/// The experiment's stepping, with a step and a length where it gives none.
Stepping steppingOf(const Experiment& experiment);
Result<Schedule> scheduleOf(const Stepping& stepping);

} // namespace dtlab
