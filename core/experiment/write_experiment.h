#pragma once

#include "core/experiment/experiment.h"

namespace dtlab {

/// The experiment as a file that reads back the same. It spells out its defaults and holds its
/// tableaux and rules, so that it means the same to every later release, on any machine.
/// `within` names a table of some larger file to hold it.
Result<std::string> writeExperiment(const Experiment& experiment, const std::string& within = {});

} // namespace dtlab
