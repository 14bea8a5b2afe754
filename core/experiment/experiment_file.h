#pragma once

#include "core/equations/equation_keys.h"
#include "core/experiment/experiment.h"

namespace dtlab {

/// Reads tables of keys, each overriding those before it: a file, say, and then the command line.
/// Without a loader, methods cannot come from files.
Result<Experiment> readExperiment(std::vector<Node> layers, const FileLoader& loader = {});
Result<Experiment> readExperiment(std::string_view text, const std::string& source,
                                  const FileLoader& loader = {});

/// Keys that read back as the same experiment. They spell out its defaults and hold its tableaux and rules,
/// so that they mean the same to every later release, on any machine.
Result<Node> keysOf(const Experiment& experiment);
/// Those keys as a file. `within` names a table of some larger file to hold them.
Result<std::string> writeExperiment(const Experiment& experiment, const std::string& within = {});

/// The row of a key that has a label, be it of the stepping, the settings or any object; otherwise null. Only
/// what it says of the key is of use, since it is bound to no experiment.
const Field* labelledField(const std::string& key);

Result<EquationExperiment> systemExperiment(const std::string& id);
Result<SceneExperiment> sceneExperiment(const std::string& id);
/// The scene in which a fault shows best, with that fault on.
SceneExperiment showcaseOf(const std::string& fault);

} // namespace dtlab
