#pragma once

#include "core/experiment/experiment.h"

namespace dtlab {

/// The experiment as a file that reads back the same. It spells out its defaults and holds its
/// tableaux and rules, so that it means the same to every later release, on any machine.
Result<std::string> writeExperiment(const Experiment& experiment);

} // namespace dtlab
