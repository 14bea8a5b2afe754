#pragma once

#include "core/engine/scene.h"

#include <QString>

namespace dtlab {

/// Which integrator moves an object, in words.
QString moverOf(const Scene& scene, int object);

} // namespace dtlab
