#pragma once

#include "core/outside/outside_engine.h"

// The only two ways to an OutsideEngine.

namespace dtlab {

/// From what the user has typed: a command, or the file of a script. Never call it with text from a file.
/// Where `file` is given, it takes the place of {} in the command, or else becomes its last word.
Result<OutsideEngine> engineNamed(const std::string& command, const std::string& file = {});
/// A script reaches nothing outside its world, so it may come from anywhere. What it prints is not passed on.
OutsideEngine scriptEngine(const std::string& source, const Message& label);

} // namespace dtlab
