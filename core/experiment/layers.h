#pragma once

#include "core/files/node.h"

namespace dtlab {

struct Layer {
    Node table;
    bool inherited = false; ///< Written for other equations, which a later layer replaced.
};

struct Stack {
    std::vector<Layer> layers;
    bool isScene = false;
    /// The id of the shipped system at the bottom, or of a shipped scene that nothing retitles or adds to.
    std::string shipped;
};

/// Settles what is simulated: the last layer that says so decides. Earlier layers lose what they said
/// about their own subject, and a shipped system or scene is laid underneath them all.
Result<Stack> stackLayers(std::vector<Node> tables);

} // namespace dtlab
