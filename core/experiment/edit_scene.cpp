#include "core/experiment/edit_scene.h"

#include "core/experiment/keywords.h"
#include "core/experiment/read_objects.h"
#include "core/experiment/read_scene.h"
#include "core/experiment/write_scene.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <type_traits>
#include <utility>

namespace dtlab {
namespace {

/// The object that an action is done to, if any.
int* objectIn(Action& action)
{
    if (auto* push = std::get_if<action::Push>(&action))
        return &push->object;
    auto* grab = std::get_if<action::Grab>(&action);
    return grab ? &grab->object : nullptr;
}

void shiftNumbers(Scene& scene, View& view, int from, int by)
{
    const auto shift = [&](int& object) { object += object >= from ? by : 0; };
    for (SpringSpec& spring : scene.springs)
        shift(spring.body);
    for (Event& event : scene.events)
        if (int* object = objectIn(event.action))
            shift(*object);
    shift(view.tracked);
    view.tracked = std::clamp(view.tracked, 0, std::max(scene.objectCount() - 1, 0));
}

/// The numbers of the objects of one kind start here.
int firstOf(const Scene& scene, ObjectKind kind)
{
    const auto boxes =
        std::ranges::upper_bound(scene.bodies, Shape::Box, {}, &BodySpec::shape) - scene.bodies.begin();
    const std::array<std::size_t, 5> counts{static_cast<std::size_t>(boxes), scene.bodies.size() - boxes,
                                            scene.cloths.size(), scene.ropes.size(), scene.softs.size()};
    return static_cast<int>(
        std::accumulate(counts.begin(), counts.begin() + static_cast<int>(kind), std::size_t{0}));
}

int endOf(const Scene& scene, ObjectKind kind)
{
    return kind == ObjectKind::Soft ? scene.objectCount()
                                    : firstOf(scene, static_cast<ObjectKind>(static_cast<int>(kind) + 1));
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

Node keysWrittenBy(const TomlWriter& out)
{
    return parseToml(out.text(), {}).value();
}

} // namespace

ObjectKind kindOf(const Scene& scene, int object)
{
    using enum ObjectKind;
    for (const ObjectKind kind : {Box, Sphere, Cloth, Rope})
        if (object < endOf(scene, kind))
            return kind;
    return Soft;
}

int insertObject(Scene& scene, View& view, ObjectKind kind)
{
    const int object = endOf(scene, kind);
    const bool wasEmpty = scene.objectCount() == 0;
    const std::string name = keywords::wordFor(kind, keywords::objectKinds()) + ' ' +
                             std::to_string(object - firstOf(scene, kind) + 1);
    switch (kind) {
    case ObjectKind::Box:
    case ObjectKind::Sphere:
        scene.bodies.emplace(scene.bodies.begin() + object)->shape =
            kind == ObjectKind::Box ? Shape::Box : Shape::Sphere;
        break;
    case ObjectKind::Cloth: scene.cloths.emplace_back(); break;
    case ObjectKind::Rope: scene.ropes.emplace_back(); break;
    case ObjectKind::Soft: scene.softs.emplace_back(); break;
    }
    visitObject(scene, object, [&](ObjectSpec& spec) { spec.name = name; });
    shiftNumbers(scene, view, object, wasEmpty ? 0 : 1);
    return object;
}

void removeObject(Scene& scene, View& view, int object)
{
    const ObjectKind kind = kindOf(scene, object);
    const int index = object - firstOf(scene, kind);
    switch (kind) {
    case ObjectKind::Box:
    case ObjectKind::Sphere: scene.bodies.erase(scene.bodies.begin() + object); break;
    case ObjectKind::Cloth: scene.cloths.erase(scene.cloths.begin() + index); break;
    case ObjectKind::Rope: scene.ropes.erase(scene.ropes.begin() + index); break;
    case ObjectKind::Soft: scene.softs.erase(scene.softs.begin() + index); break;
    }
    std::erase_if(scene.springs, [&](const SpringSpec& spring) { return spring.body == object; });
    std::erase_if(scene.events,
                  [&](Event event) { return objectIn(event.action) && *objectIn(event.action) == object; });
    shiftNumbers(scene, view, object + 1, -1);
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

Node objectKeys(const Scene& scene, int object)
{
    TomlWriter out;
    writeObject(out, scene, object);
    return keysWrittenBy(out);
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

Node settingKeys(const Scene& scene)
{
    TomlWriter out;
    writeSettings(out, scene);
    return keysWrittenBy(out);
}

Result<void> setSettingKeys(Scene& scene, const Node& keys)
{
    Reader in;
    Settings changed = scene.settings;
    readSettings(in, keys, changed);
    return in.finish(changed).map([&](const Settings& checked) { scene.settings = checked; });
}

} // namespace dtlab
