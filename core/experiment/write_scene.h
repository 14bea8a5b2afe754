#pragma once

#include "core/experiment/experiment.h"
#include "core/files/writer.h"

namespace dtlab {

void writeScene(TomlWriter& out, const Scene& scene, const View& view);

} // namespace dtlab
