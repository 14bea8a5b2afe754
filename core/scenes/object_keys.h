#pragma once

#include "core/engine/scene.h"
#include "core/files/field.h"

namespace dtlab {

// Beyond these, squares and inverses would leave the range of a double, or cancel to nothing.
inline constexpr Bounds magnitude{1e-9, 1e9};
inline constexpr Bounds coordinates{-1e9, 1e9};

/// The keys of one of the scene's objects.
Fields objectFields(Scene& scene, int object);
/// Changes an object by whichever keys the table has, and checks the result.
void readObject(Reader& in, const Node& table, Scene& scene, int object);

} // namespace dtlab
