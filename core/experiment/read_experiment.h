#pragma once

#include "core/experiment/experiment.h"
#include "core/files/reader.h"

namespace dtlab {

/// Fetches, as UTF-8, a file that an experiment names. `mention` says where it was named.
using FileLoader = std::function<Result<std::string>(const std::string& path, const Place& mention)>;

/// Reads tables of keys, each overriding those before it: a file, say, and then the command line.
/// Without a loader, methods cannot come from files.
Result<Experiment> readExperiment(std::vector<Node> layers, const FileLoader& loader = {});
Result<Experiment> readExperiment(std::string_view text, const std::string& source,
                                  const FileLoader& loader = {});

Result<Experiment> systemExperiment(const std::string& id);
Result<Experiment> sceneExperiment(const std::string& id);

/// A list of two numbers, the smaller first.
Range readRange(Reader& reader, const Node& node, Bounds bounds = {});

} // namespace dtlab
