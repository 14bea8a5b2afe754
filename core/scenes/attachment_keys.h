#pragma once

#include "core/engine/scene.h"
#include "core/files/field.h"

// The keys of springs and joints.

namespace dtlab {

Fields attachmentFields(SpringSpec& spring, const Scene& scene);
Fields attachmentFields(JointSpec& joint, const Scene& scene);

// Each changes one by whichever keys the table has, and checks the result.
void readAttachment(Reader& in, const Node& table, SpringSpec& spring, const Scene& scene);
void readAttachment(Reader& in, const Node& table, JointSpec& joint, const Scene& scene);

/// All the [[spring]] and [[joint]] tables of a file.
Fields attachmentListFields(Scene& scene);

} // namespace dtlab
