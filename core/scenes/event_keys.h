#pragma once

#include "core/engine/scene.h"
#include "core/files/field.h"

namespace dtlab {

/// The key [[event]] of a scene file.
Field eventsField(Scene& scene);

} // namespace dtlab
