#pragma once

#include "core/experiment/view.h"
#include "core/files/reader.h"

namespace dtlab {

/// The keys that only a scene file has.
std::vector<Key> sceneKeys(Reader& reader, Scene& scene, View& view);

void readSettings(Reader& in, const Node& table, Settings& settings);

} // namespace dtlab
