#pragma once

#include "core/experiment/experiment.h"
#include "core/files/node.h"

namespace dtlab {

/// The keys of an experiment as a person would write them: a shipped scene by its id, and no default spelled
/// out.
Result<Node> shortKeysOf(const Experiment& experiment);

} // namespace dtlab
