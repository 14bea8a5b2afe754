#pragma once

#include "core/engine/scene.h"
#include "core/files/field.h"

// How the window adds and changes springs and joints.

namespace dtlab {

/// A spring that hangs the body from a point above it.
void attachSpring(Scene& scene, int body);
/// A hinge with the world, at the top of the body.
void attachHinge(Scene& scene, int body);
// Each changes one by a table of its keys. A mistake changes nothing.
Result<void> setAttachmentKeys(Scene& scene, SpringSpec& spring, const Node& keys);
Result<void> setAttachmentKeys(Scene& scene, JointSpec& joint, const Node& keys);

} // namespace dtlab
