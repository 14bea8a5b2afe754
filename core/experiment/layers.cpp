#include "core/experiment/layers.h"

#include "core/base/text.h"
#include "core/catalogue/catalogue.h"
#include "core/scenes/edit_scene.h"
#include "core/scenes/scene_keys.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace dtlab {
namespace {

using KeyNames = std::vector<std::string>;

KeyNames withObjectKeys(KeyNames names)
{
    for (const Keyword<ObjectKind>& kind : objectKinds())
        names.push_back(kind.word);
    return names;
}

bool isOneOf(const Node& entry, const KeyNames& names)
{
    return std::ranges::find(names, lowerCase(entry.key)) != names.end();
}

const Node* entryOf(const Node& table, const KeyNames& names)
{
    const auto found =
        std::ranges::find_if(table.items, [&](const Node& entry) { return isOneOf(entry, names); });
    return found == table.items.end() ? nullptr : &*found;
}

const Node* sceneEntry(const Node& table)
{
    const Node* shipped = entryOf(table, {"scene"});
    return shipped ? shipped : entryOf(table, withObjectKeys({}));
}

const Node* subjectEntry(const Node& table)
{
    const Node* equations = entryOf(table, {"system", "equations"});
    return equations ? equations : sceneEntry(table);
}

/// A later layer has replaced this one's subject. `byScene` says whether the new one is a scene.
void eraseReplacedSubject(Node& table, bool byScene)
{
    if (const bool wasScene = sceneEntry(table) != nullptr; wasScene != byScene) {
        std::erase_if(table.items, [](const Node& entry) {
            return !isOneOf(entry, {"format", "dt", "duration", "steps"});
        });
        return;
    }
    eraseEntries(table, contentKeys());
    eraseEntries(table, {"equations", "exact", "about", "plot", "plane", "animation", "summary", "view",
                         "microscope"});
    if (byScene)
        eraseEntries(table, {"run"});
}

Result<ShippedFile> shippedFile(const Node& entry, bool isScene)
{
    const std::vector<ShippedFile> files = isScene ? shippedScenes() : shippedSystems();
    const auto found = std::ranges::find(files, lowerCase(trimmed(entry.text)), &ShippedFile::id);
    if (found != files.end())
        return *found;
    const Message complaint =
        isScene ? phrase("There is no scene “%1”.") : phrase("There is no system “%1”.");
    return failure(withSuggestion(complaint.arg(entry.text).at(entry.place), entry.text, idsOf(files)));
}

Message nothingToRun(const std::vector<Node>& tables)
{
    const KeyNames subjects = withObjectKeys({"system", "equations", "scene"});
    for (const Node& table : tables)
        for (const Node& entry : table.items)
            if (entry.key != "set" && !nearestWord(entry.key, subjects).empty())
                return withSuggestion(phrase("There is no key “%1” here.").arg(entry.key).at(entry.place),
                                      entry.key, subjects);
    return phrase("Nothing is named to simulate. Give a system, equations or a scene.")
        .at({tables.empty() ? "" : tables.front().place.source});
}

} // namespace

Result<Stack> stackLayers(std::vector<Node> tables)
{
    const auto latestFirst = tables | std::views::reverse;
    const auto deciding = std::ranges::find_if(latestFirst, subjectEntry);
    if (deciding == latestFirst.end())
        return failure(nothingToRun(tables));
    const Node subject = *subjectEntry(*deciding);
    Stack stack{.isScene = sceneEntry(*deciding) != nullptr};
    if ((entryOf(*deciding, {"system"}) && entryOf(*deciding, {"equations"})) ||
        (stack.isScene && isOneOf(subject, {"system", "equations"})))
        return failure(phrase("Give only one of a system, equations and a scene.").at(subject.place));

    if (isOneOf(subject, {"system", "scene"})) {
        const Result<ShippedFile> file = shippedFile(subject, stack.isScene);
        if (!file)
            return failure(file.error());
        stack.layers.push_back({parseToml(file->text, file->id).value()});
        stack.shipped = file->id;
    }

    for (Node& table : tables) {
        const bool replaced = &table < &*deciding && subjectEntry(table) != nullptr;
        if (replaced)
            eraseReplacedSubject(table, stack.isScene);
        if (stack.isScene && entryOf(table, withObjectKeys({"title"})))
            stack.shipped.clear();
        stack.layers.push_back({std::move(table), replaced});
    }
    return stack;
}

} // namespace dtlab
