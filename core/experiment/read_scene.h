#pragma once

#include "core/experiment/experiment.h"
#include "core/files/reader.h"

namespace dtlab {

/// The keys that only a scene file has. Objects are added to those that `scene` already holds.
std::vector<Key> sceneKeys(Reader& reader, Scene& scene, View& view);

} // namespace dtlab
