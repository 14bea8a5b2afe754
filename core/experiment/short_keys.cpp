#include "core/experiment/short_keys.h"

#include "core/catalogue/catalogue.h"
#include "core/experiment/experiment_file.h"
#include "core/scenes/scene_keys.h"

#include <algorithm>

namespace dtlab {
namespace {

/// Whether the keys still read as the experiment that `whole` spells out.
bool meansTheSame(const Node& keys, const Node& whole)
{
    return readExperiment({keys}).and_then([](const Experiment& read) { return keysOf(read); }) == whole;
}

int nodesIn(const Node& node)
{
    int count = 1;
    for (const Node& inner : node.items)
        count += nodesIn(inner);
    return count;
}

/// Drops each entry of `part`, which is `keys` or lies within them, that only spells out a default. Each try
/// reads the whole experiment again, so in a very large scene it stops when `tries` are used up.
void dropDefaults(Node& part, const Node& keys, const Node& whole, int& tries)
{
    for (auto index = std::ssize(part.items) - 1; part.kind == Node::Kind::Table && index >= 0 && tries-- > 0;
         --index) {
        const Node entry = part.items[index];
        part.items.erase(part.items.begin() + index);
        if (!meansTheSame(keys, whole))
            part.items.insert(part.items.begin() + index, entry);
    }
    for (Node& inner : part.items)
        dropDefaults(inner, keys, whole, tries);
}

} // namespace

Result<Node> shortKeysOf(const Experiment& experiment)
{
    return keysOf(experiment).map([&](const Node& whole) {
        Node keys = whole;
        Node named = whole;
        eraseEntries(named, contentKeys());
        named.items.insert(named.items.begin(), {.kind = Node::Kind::Text, .key = "scene"});
        for (const ShippedFile& scene : experiment.isScene() ? shippedScenes() : std::vector<ShippedFile>()) {
            named.items.front().text = scene.id;
            if (meansTheSame(named, whole))
                keys = named;
        }
        constexpr int mostNodesRead = 60'000; // Over all tries. That is about a tenth of a second.
        int tries = std::min(400, mostNodesRead / nodesIn(keys));
        dropDefaults(keys, keys, whole, tries);
        return keys;
    });
}

} // namespace dtlab
