#pragma once

#include "core/engine/scene.h"
#include "core/files/field.h"

// Keys that name one of a scene's objects, or give its number.

namespace dtlab {

/// It takes any of the first `count` objects.
Field referenceField(std::string name, int& object, const Scene& scene, int count);
/// It takes a rigid body.
Field bodyField(std::string name, int& body, const Scene& scene);
/// It takes a rigid body, or "world" for none, which a form calls `none`.
Field bodyField(std::string name, std::optional<int>& body, const Scene& scene, const Message& none);
/// It takes a list of objects.
Field objectListField(std::string name, std::vector<int>& objects, const Scene& scene);

} // namespace dtlab
