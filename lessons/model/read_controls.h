#pragma once

#include "core/files/reader.h"
#include "lessons/model/setup.h"

namespace dtlab {

/// Whether it names a count, so that a slider for it moves in whole numbers.
bool isCountingKey(const std::string& name);

/// `controls` of a step, whose layers must be in `setup` already.
void readControls(Reader& in, const Node& table, Setup& setup);

/// A table of controls' positions. A list becomes words between spaces.
Inputs readInputs(Reader& in, const Node& table);

/// Ids of checks or of faults; "all" stands for every one.
std::vector<std::string> readCheckIds(Reader& in, const Node& node);
std::vector<std::string> readFaultIds(Reader& in, const Node& node);

/// Adds a control for each value that is drawn for the learner.
void readGiven(Reader& in, const Node& table, Setup& setup);

} // namespace dtlab
