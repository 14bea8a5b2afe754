#pragma once

#include "core/experiment/view.h"
#include "core/files/writer.h"

namespace dtlab {

void writeScene(TomlWriter& out, const Scene& scene, const View& view);

// Only the entries, without the heading of their section.
void writeSettings(TomlWriter& out, const Scene& scene);
void writeObject(TomlWriter& out, const Scene& scene, int object);

} // namespace dtlab
