#pragma once

#include <nlohmann/json.hpp>

namespace dtlab {

/// Keys stay in the order given, and a number that is not finite is written as null.
using Json = nlohmann::ordered_json;

} // namespace dtlab
