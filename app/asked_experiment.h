#pragma once

#include "app/arguments.h"
#include "core/experiment/experiment.h"

// The experiment that a command line describes.

namespace dtlab {

/// The text of a method's file, with what --names says of it.
Result<std::string> withRoleNames(const std::string& text, const std::string& path,
                                  const Arguments& arguments);

/// FILE, overridden by the options. `fallback` lies under both.
Result<Experiment> experimentOf(const Arguments& arguments, std::vector<Node> fallback = {});
/// The same, on the engine that --engine names, if it does.
Result<Experiment> experimentOnEngine(const Arguments& arguments);

} // namespace dtlab
