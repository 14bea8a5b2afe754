#pragma once

#include "core/files/node.h"

namespace dtlab {

/// A table as a whole file: its plain entries in order, and then its sections. `within` names a table of
/// some larger file to hold it.
std::string writeToml(const Node& table, const std::string& within = {});
/// One value, as it stands after the equals sign.
std::string tomlValue(const Node& value);

} // namespace dtlab
