#pragma once

#include "core/files/field.h"
#include "core/scenes/scene_subject.h"

// Changes to a scene that keep its springs, its events and its view pointing at the right objects.

namespace dtlab {

enum class ObjectKind { Box, Sphere, Cloth, Rope, Soft };

const Keywords<ObjectKind>& objectKinds();
ObjectKind kindOf(const Scene& scene, int object);

/// Adds an object of this kind, with its defaults and a name of its own, and returns its number.
int insertObject(SceneSubject& subject, ObjectKind kind);
/// Likewise, but in all except its name and its label it is a copy of the original.
int duplicateObject(SceneSubject& subject, int original);
void removeObject(SceneSubject& subject, int object);

Vec3 positionOf(const Scene& scene, int object);
void moveObject(Scene& scene, int object, const Vec3& by);

/// Changes an object by a table of its keys, which is checked as a file's would be. A mistake changes
/// nothing.
Result<void> setObjectKeys(Scene& scene, int object, const Node& keys);

} // namespace dtlab
