#pragma once

#include "app/commands.h"
#include "core/checks/check.h"
#include "core/outside/outside_engine.h"

// `dtlab check` on engines that are not ours.

namespace dtlab {

/// Fails where the engine breaks down, or supports no check at all. The verdicts so far are then printed.
Result<std::vector<Verdict>> checkEngine(const OutsideEngine& engine, const Conditions& conditions,
                                         const Arguments& arguments);
/// Prints one row of CSV for each engine that the arguments name.
Result<Exit> markEngines(const Arguments& arguments, const Conditions& conditions);

} // namespace dtlab
