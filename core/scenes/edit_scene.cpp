#include "core/scenes/edit_scene.h"

#include "core/base/overloaded.h"
#include "core/scenes/object_keys.h"

#include <algorithm>
#include <cmath>
#include <type_traits>
#include <utility>

namespace dtlab {
namespace {

void shiftNumbers(SceneSubject& subject, int from, int by)
{
    const auto shift = [&](int& object) { object += object >= from ? by : 0; };
    subject.scene.forEachAttachmentList([&](auto& list) {
        for (auto& attachment : list)
            attachment.forEachObject(shift);
    });
    shift(subject.view.tracked);
    subject.view.tracked = std::clamp(subject.view.tracked, 0, std::max(subject.scene.objectCount() - 1, 0));
}

ObjectKind kindOfShape(Shape shape)
{
    switch (shape) {
    case Shape::Box: return ObjectKind::Box;
    case Shape::Sphere: return ObjectKind::Sphere;
    case Shape::Ground: break;
    }
    throw std::logic_error("The ground is not one of a scene's objects.");
}

/// Bodies are kept in the order of their shapes.
std::pair<int, int> insertBody(std::vector<BodySpec>& bodies, Shape shape)
{
    const auto alike = std::ranges::equal_range(bodies, shape, {}, &BodySpec::shape);
    const auto object = static_cast<int>(alike.end() - bodies.begin());
    const auto rank = static_cast<int>(alike.size()) + 1;
    bodies.emplace(alike.end())->shape = shape;
    return {object, rank};
}

/// Returns the new object's number, and how many of its kind there now are.
std::pair<int, int> insertSpec(Scene& scene, ObjectKind kind)
{
    const auto append = [](auto& list, std::size_t before) {
        list.emplace_back();
        return std::pair(static_cast<int>(before + list.size()) - 1, static_cast<int>(list.size()));
    };
    switch (kind) {
    case ObjectKind::Box: return insertBody(scene.bodies, Shape::Box);
    case ObjectKind::Sphere: return insertBody(scene.bodies, Shape::Sphere);
    case ObjectKind::Cloth: return append(scene.cloths, scene.bodies.size());
    case ObjectKind::Rope: return append(scene.ropes, scene.bodies.size() + scene.cloths.size());
    case ObjectKind::Soft: break;
    }
    return append(scene.softs, scene.bodies.size() + scene.cloths.size() + scene.ropes.size());
}

/// Where the number of points has changed, a pin at a corner is still at that corner.
void keepPinsInPlace(const Scene& before, Scene& after)
{
    const auto rescale = [](int& pin, int from, int to) {
        pin = static_cast<int>(std::lround(pin * (to - 1.0) / (from - 1)));
    };
    for (std::size_t i = 0; i < after.cloths.size(); ++i)
        for (std::array<int, 2>& pin : after.cloths[i].pins)
            for (const int axis : {0, 1})
                rescale(pin[axis], before.cloths[i].points[axis], after.cloths[i].points[axis]);
    for (std::size_t i = 0; i < after.ropes.size(); ++i)
        for (int& pin : after.ropes[i].pins)
            rescale(pin, before.ropes[i].points, after.ropes[i].points);
}

} // namespace

const Keywords<ObjectKind>& objectKinds()
{
    using enum ObjectKind;
    static const Keywords<ObjectKind> kinds{{Box, "box", phrase("Box")},
                                            {Sphere, "sphere", phrase("Sphere")},
                                            {Cloth, "cloth", phrase("Cloth")},
                                            {Rope, "rope", phrase("Rope")},
                                            {Soft, "soft", phrase("Soft body")}};
    return kinds;
}

ObjectKind kindOf(const Scene& scene, int object)
{
    return visitObject(scene, object,
                       Overloaded{[](const BodySpec& body) { return kindOfShape(body.shape); },
                                  [](const ClothSpec&) { return ObjectKind::Cloth; },
                                  [](const RopeSpec&) { return ObjectKind::Rope; },
                                  [](const SoftSpec&) { return ObjectKind::Soft; }});
}

int insertObject(SceneSubject& subject, ObjectKind kind)
{
    const bool wasEmpty = subject.scene.objectCount() == 0;
    const auto [object, rank] = insertSpec(subject.scene, kind);
    const std::string name = keywordFor(kind, objectKinds()).word + ' ' + std::to_string(rank);
    visitObject(subject.scene, object, [&](ObjectSpec& spec) { spec.name = name; });
    shiftNumbers(subject, object, wasEmpty ? 0 : 1);
    return object;
}

int duplicateObject(SceneSubject& subject, int original)
{
    Scene& scene = subject.scene;
    const int object = insertObject(subject, kindOf(scene, original));
    visitObject(scene, object, [&]<class Spec>(Spec& copy) {
        const std::string name = copy.name;
        copy = static_cast<const Spec&>(scene.object(original)); // They are of one kind.
        copy.name = name;
        copy.label = {};
    });
    return object;
}

void removeObject(SceneSubject& subject, int object)
{
    Scene& scene = subject.scene;
    const ObjectSpec* doomed = &scene.object(object);
    const auto eraseFrom = [doomed](auto& list) {
        const auto found =
            std::ranges::find_if(list, [doomed](const ObjectSpec& spec) { return &spec == doomed; });
        if (found != list.end())
            list.erase(found);
    };
    eraseFrom(scene.bodies);
    eraseFrom(scene.cloths);
    eraseFrom(scene.ropes);
    eraseFrom(scene.softs);
    scene.forEachAttachmentList([&](auto& list) {
        std::erase_if(list, [&](auto attachment) {
            bool namesIt = false;
            attachment.forEachObject([&](int named) { namesIt = namesIt || named == object; });
            return namesIt;
        });
    });
    shiftNumbers(subject, object + 1, -1);
}

Vec3 positionOf(const Scene& scene, int object)
{
    return visitObject(scene, object, []<class Spec>(const Spec& spec) -> Vec3 {
        if constexpr (std::is_same_v<Spec, RopeSpec>)
            return (spec.from + spec.to) / 2;
        else
            return spec.position;
    });
}

void moveObject(Scene& scene, int object, const Vec3& by)
{
    // To the millimetre, so that the file stays readable.
    const auto move = [&](Vec3& point) { point = ((point + by) * 1000).array().round() / 1000; };
    visitObject(scene, object, [&]<class Spec>(Spec& spec) {
        if constexpr (std::is_same_v<Spec, RopeSpec>) {
            move(spec.from);
            move(spec.to);
        } else {
            move(spec.position);
        }
    });
}

Result<void> setObjectKeys(Scene& scene, int object, const Node& keys)
{
    Reader in;
    Scene changed = scene;
    readObject(in, keys, changed, object);
    if (std::ranges::count(keys.items, "pins", &Node::key) == 0)
        keepPinsInPlace(scene, changed);
    return in.finish(std::move(changed)).map([&](Scene checked) { scene = std::move(checked); });
}

} // namespace dtlab
