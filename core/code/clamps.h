#pragma once

#include "core/code/flow.h"

namespace dtlab::code {

/// v = clamp(v, ...) and x = x % width change nothing until the limit is reached. If the value that is
/// assigned to `key` is of that kind, this returns what it limits, and lists the limit among the flow's
/// omissions.
int withoutLimits(Flow& flow, int value, const std::string& key, int line);

} // namespace dtlab::code
