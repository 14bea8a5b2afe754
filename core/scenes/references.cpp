#include "core/scenes/references.h"

#include "core/base/text.h"

#include <algorithm>

namespace dtlab {
namespace {

std::optional<int> firstNamed(const Scene& scene, const std::string& name, int count)
{
    for (int object = 0; object < std::min(count, scene.objectCount()); ++object)
        if (scene.object(object).name == name)
            return object;
    return std::nullopt;
}

int objectNamed(Reader& in, const Node& node, const Scene& scene, int count)
{
    if (node.kind == Node::Kind::Number && count > 0)
        return in.count(node, 0, count - 1);
    const std::string name = in.text(node);
    if (const std::optional<int> object = firstNamed(scene, name, count))
        return *object;
    if (firstNamed(scene, name, scene.objectCount())) {
        in.fail(phrase("“%1” must name a box or a sphere, and “%2” is neither.").arg(node.key).arg(name),
                node);
        return 0;
    }
    std::vector<std::string> names(std::min(count, scene.objectCount()));
    for (int object = 0; object < std::ssize(names); ++object)
        names[object] = scene.object(object).name;
    in.fail(withSuggestion(phrase("No object that fits here is named “%1”.").arg(name), name, names), node);
    return 0;
}

/// Its name, unless that would lead to another object or it has none.
Node referenceTo(const Scene& scene, int object)
{
    const bool byName =
        object < scene.objectCount() && firstNamed(scene, scene.object(object).name, object + 1) == object;
    return byName ? nodeOf(scene.object(object).name) : nodeOf(object);
}

int bodyCount(const Scene& scene)
{
    return static_cast<int>(scene.bodies.size());
}

Choices bodyChoices(const Scene& scene)
{
    Choices choices;
    for (int body = 0; body < bodyCount(scene); ++body)
        choices.emplace_back(referenceTo(scene, body), labelOf(scene, body));
    return choices;
}

} // namespace

Field referenceField(std::string name, int& object, const Scene& scene, int count)
{
    return {std::move(name),
            [&object, &scene, count](Reader& in, const Node& node) {
                object = objectNamed(in, node, scene, count);
            },
            [&object, &scene] { return referenceTo(scene, object); }};
}

Field bodyField(std::string name, int& body, const Scene& scene)
{
    Field bound = referenceField(std::move(name), body, scene, bodyCount(scene));
    bound.choices = [&scene] { return bodyChoices(scene); };
    return bound;
}

Field bodyField(std::string name, std::optional<int>& body, const Scene& scene, const Message& none)
{
    Field bound{std::move(name),
                [&body, &scene](Reader& in, const Node& node) {
                    const bool isNone = node.kind == Node::Kind::Text &&
                                        (node.text.empty() || lowerCase(node.text) == "world") &&
                                        !firstNamed(scene, node.text, bodyCount(scene));
                    body =
                        isNone ? std::nullopt : std::optional(objectNamed(in, node, scene, bodyCount(scene)));
                },
                [&body, &scene] { return body ? std::optional(referenceTo(scene, *body)) : std::nullopt; }};
    bound.choices = [&scene, none] {
        Choices choices = bodyChoices(scene);
        choices.emplace(choices.begin(), nodeOf(""), none);
        return choices;
    };
    return std::move(bound).withPlaceholder(nodeOf(""));
}

Field objectListField(std::string name, std::vector<int>& objects, const Scene& scene)
{
    return {std::move(name),
            [&objects, &scene](Reader& in, const Node& node) {
                objects.clear();
                for (const Node& item : Reader::list(node))
                    if (const int object = objectNamed(in, item, scene, scene.objectCount());
                        std::ranges::count(objects, object) == 0)
                        objects.push_back(object);
            },
            [&objects, &scene] {
                Node list = listOf({});
                for (const int object : objects)
                    list.items.push_back(referenceTo(scene, object));
                return list;
            }};
}

} // namespace dtlab
