#pragma once

#include "core/stepping/method.h"

namespace dtlab {

/// What keeps a method from converging at all: a factor dt too many or too few, weights that do not add up to
/// 1, or a velocity that is lost. Empty for a consistent method.
std::vector<Finding> inconsistenciesOf(const Method& method);

} // namespace dtlab
