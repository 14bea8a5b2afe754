#pragma once

#include "core/base/result.h"
#include "core/experiment/view.h"
#include "core/files/node.h"

// Changes to a scene that keep its springs, its events and its view pointing at the right objects.

namespace dtlab {

enum class ObjectKind { Box, Sphere, Cloth, Rope, Soft };

ObjectKind kindOf(const Scene& scene, int object);
/// Makes room for a new object of this kind, with its defaults and a name of its own, and returns its number.
int insertObject(Scene& scene, View& view, ObjectKind kind);
void removeObject(Scene& scene, View& view, int object);

Vec3 positionOf(const Scene& scene, int object);
void moveObject(Scene& scene, int object, const Vec3& by);

// An object and the settings as the keys that a file would give them, and back. What comes back
// is checked as a file would be; a mistake changes nothing.
Node objectKeys(const Scene& scene, int object);
Result<void> setObjectKeys(Scene& scene, int object, const Node& keys);
Node settingKeys(const Scene& scene);
Result<void> setSettingKeys(Scene& scene, const Node& keys);

} // namespace dtlab
