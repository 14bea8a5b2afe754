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
    for (RopeSpec& rope : subject.scene.ropes)
        for (RopeEnd* end : {&rope.from, &rope.to})
            if (end->body)
                shift(*end->body);
    std::ranges::for_each(subject.view.compared, shift);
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

/// Notes where each tied end of a rope lies, so that it stays there if it is untied.
void noteRopeEnds(Scene& scene)
{
    for (RopeSpec& rope : scene.ropes) {
        const auto [from, to] = endsOf(scene, rope);
        rope.from.point = rope.from.body ? tidied(from) : from;
        rope.to.point = rope.to.body ? tidied(to) : to;
    }
}

bool hasName(const Scene& scene, const std::string& name)
{
    for (int object = 0; object < scene.objectCount(); ++object)
        if (scene.object(object).name == name)
            return true;
    return std::ranges::count(scene.springs, name, &SpringSpec::name) > 0 ||
           std::ranges::count(scene.joints, name, &JointSpec::name) > 0;
}

/// An anchor is a point of its body, and so goes where that goes.
void moveAnchors(Scene& scene, int object, const Vec3& by)
{
    for (JointSpec& joint : scene.joints) {
        if (joint.a == object && joint.anchor)
            joint.anchor = tidied(*joint.anchor + by);
        if (joint.b == object && joint.otherAnchor)
            joint.otherAnchor = tidied(*joint.otherAnchor + by);
    }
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
    noteRopeEnds(scene);
    for (RopeSpec& rope : scene.ropes)
        for (RopeEnd* end : {&rope.from, &rope.to})
            if (end->body == object)
                end->body.reset();
    std::erase(subject.view.compared, object);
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
    forgetMissingInRuns(subject);
}

std::string unusedName(const Scene& scene, const std::string& kind, int number)
{
    while (hasName(scene, kind + ' ' + std::to_string(number)))
        ++number;
    return kind + ' ' + std::to_string(number);
}

void keepColours(const Scene& before, Scene& after, int changed)
{
    const bool isAdded = after.objectCount() > before.objectCount();
    for (int old = 0; old < before.objectCount(); ++old) {
        const int object = old < changed ? old : old + (isAdded ? 1 : -1);
        if ((isAdded || old != changed) && colourOf(after, object) != colourOf(before, old))
            visitObject(after, object, [&](ObjectSpec& spec) { spec.colour = colourOf(before, old); });
    }
    // The new one gets the colour that it would have at the end of the list.
    if (isAdded && changed < before.objectCount() && after.object(changed).colour.empty())
        visitObject(after, changed,
                    [&](ObjectSpec& spec) { spec.colour = colourOf(before, before.objectCount()); });
}

Vec3 tidied(const Vec3& point)
{
    return (point * 1000).array().round() / 1000;
}

Vec3 positionOf(const Scene& scene, int object)
{
    return visitObject(scene, object, [&]<class Spec>(const Spec& spec) -> Vec3 {
        if constexpr (std::is_same_v<Spec, RopeSpec>)
            return (endsOf(scene, spec)[0] + endsOf(scene, spec)[1]) / 2;
        else
            return spec.position;
    });
}

void moveObject(Scene& scene, int object, const Vec3& by)
{
    const auto move = [&](Vec3& point) { point = tidied(point + by); };
    moveAnchors(scene, object, by);
    visitObject(scene, object, [&]<class Spec>(Spec& spec) {
        if constexpr (std::is_same_v<Spec, RopeSpec>) {
            move(spec.from.point);
            move(spec.to.point);
        } else {
            move(spec.position);
        }
    });
}

void changeObject(Reader& in, const Node& keys, Scene& scene, int object)
{
    noteRopeEnds(scene);
    const Scene before = scene;
    readObject(in, keys, scene, object);
    if (!hasEntry(keys, "pins") && !in.failed())
        keepPinsInPlace(before, scene);
}

Result<void> setObjectKeys(SceneSubject& subject, int object, const Node& keys)
{
    Reader in;
    Scene changed = subject.scene;
    changeObject(in, keys, changed, object);
    if (const Vec3 by = positionOf(changed, object) - positionOf(subject.scene, object); !by.isZero(0))
        moveAnchors(changed, object, by);
    return in.finish(std::move(changed)).map([&](Scene checked) {
        for (SceneVariation& run : subject.runs)
            for (Node& change : run.changes.items)
                if (change.key == subject.scene.object(object).name)
                    change.key = checked.object(object).name;
        subject.scene = std::move(checked);
    });
}

void togglePin(Scene& scene, int object, int particle)
{
    const auto toggle = [](auto& pins, const auto& pin) {
        if (std::erase(pins, pin) == 0)
            pins.push_back(pin);
    };
    visitObject(scene, object,
                Overloaded{[&](ClothSpec& cloth) {
                               toggle(cloth.pins,
                                      std::array{particle % cloth.points[0], particle / cloth.points[0]});
                           },
                           [&](RopeSpec& rope) { toggle(rope.pins, particle); }, [](auto& /*hasNoPins*/) {}});
}

void forgetMissingInRuns(SceneSubject& subject)
{
    for (SceneVariation& run : subject.runs)
        std::erase_if(run.changes.items,
                      [&](const Node& change) { return !hasName(subject.scene, change.key); });
}

Result<void> checkLengths(const Scene& scene)
{
    const auto hasNone = [&](const auto& spec) {
        const auto [one, other] = endsOf(scene, spec);
        return (one - other).norm() < magnitude.least;
    };
    const auto isRodOfNone = [&](const JointSpec& joint) {
        return joint.kind == JointKind::Distance && hasNone(joint);
    };
    if (std::ranges::any_of(scene.ropes, hasNone) || std::ranges::any_of(scene.joints, isRodOfNone))
        return failure(phrase("That would leave a rope or a distance joint with no length."));
    return {};
}

} // namespace dtlab
