#pragma once

#include "core/engine/scene.h"
#include "core/files/reader.h"

namespace dtlab {

// Beyond these, squares and inverses would leave the range of a double, or cancel to nothing.
inline constexpr Bounds magnitude{1e-9, 1e9};
inline constexpr Bounds coordinate{-1e9, 1e9};

Vec3 readVector(Reader& in, const Node& node, Bounds bounds = coordinate);
Key vectorKey(Reader& in, std::string name, Vec3& target, Bounds bounds = coordinate);

/// Changes one of the scene's objects by whichever keys the table has.
void readObject(Reader& in, const Node& table, Scene& scene, int object);
/// Fails if the scene has too many bodies or particles.
void checkLimits(Reader& in, const Scene& scene, const Node& place);

} // namespace dtlab
