#pragma once

#include <cstddef>

namespace dtlab {

/// How often this thread has called malloc, which `new` and Eigen both go through.
std::size_t allocationCount();

} // namespace dtlab
