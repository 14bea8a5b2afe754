#pragma once

#include "core/files/field.h"
#include "core/scenes/scene_subject.h"

// Changes to a scene that keep its springs, joints, ropes, events, runs and view pointing at the right
// objects.

namespace dtlab {

enum class ObjectKind { Box, Sphere, Cloth, Rope, Soft };

const Keywords<ObjectKind>& objectKinds();
ObjectKind kindOf(const Scene& scene, int object);

/// Adds an object of this kind, with its defaults and a name of its own, and returns its number.
int insertObject(SceneSubject& subject, ObjectKind kind);
/// Likewise, but in all except its name and its label it is a copy of the original.
int duplicateObject(SceneSubject& subject, int original);
void removeObject(SceneSubject& subject, int object);
/// Such as "box 3": the first from this number on that no object, spring or joint has.
std::string unusedName(const Scene& scene, const std::string& kind, int number);
/// The usual colours go by an object's number. This gives the others theirs back, after the object `changed`
/// has been added or removed.
void keepColours(const Scene& before, Scene& after, int changed);

/// To the millimetre, so that the file stays readable.
Vec3 tidied(const Vec3& point);
Vec3 positionOf(const Scene& scene, int object);
void moveObject(Scene& scene, int object, const Vec3& by);

/// Changes an object by a table of its keys, which is checked as a file's would be. Its pins stay in place.
void changeObject(Reader& in, const Node& keys, Scene& scene, int object);
/// Likewise, but a mistake changes nothing. Runs follow the object to a new name, and its joints' anchors
/// follow it to a new position.
Result<void> setObjectKeys(SceneSubject& subject, int object, const Node& keys);
/// Pins a particle of a cloth or a rope, counted from the object's first; or frees it, if it is pinned.
void togglePin(Scene& scene, int object, int particle);

/// Drops what the runs say of objects, springs and joints that are no longer there.
void forgetMissingInRuns(SceneSubject& subject);

/// Whether every rope and distance joint still has a length, now that bodies may have moved.
Result<void> checkLengths(const Scene& scene);

} // namespace dtlab
