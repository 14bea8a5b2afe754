#include "core/scenes/object_keys.h"

#include "core/base/limits.h"
#include "core/base/text.h"

#include <algorithm>

namespace dtlab {
namespace {

constexpr Bounds moderate{0, 1e9};
constexpr Bounds stiffnesses{1e-9, 1e15};
constexpr Bounds pointCounts{2, std::numeric_limits<int>::max()};
constexpr Bounds pointIndices{0, std::numeric_limits<int>::max()};

Field colourField(std::string& colour)
{
    const auto read = [&](Reader& in, const Node& node) {
        colour = lowerCase(in.text(node));
        if (colour.size() != 7 || colour[0] != '#' ||
            colour.find_first_not_of("0123456789abcdef", 1) != std::string::npos)
            in.fail(phrase("A colour is written as in \"#d98e48\"."), node);
    };
    return {"colour", read, [&] { return nodeOf(colour); }};
}

Message pinOutside(const ClothSpec& cloth, const std::array<int, 2>& pin)
{
    if (pin[0] < cloth.points[0] && pin[1] < cloth.points[1])
        return {};
    return phrase("The pin [%1, %2] is outside the cloth, whose last point is [%3, %4].")
        .arg(pin[0])
        .arg(pin[1])
        .arg(cloth.points[0] - 1)
        .arg(cloth.points[1] - 1);
}

Message pinOutside(const RopeSpec& rope, int pin)
{
    if (pin < rope.points)
        return {};
    return phrase("The pin %1 is outside the rope, whose last point is %2.").arg(pin).arg(rope.points - 1);
}

/// It must come after "points", against which each pin is checked.
template <class Spec>
Field pinsField(Spec& spec)
{
    Field pins = field("pins", spec.pins, pointIndices).called(phrase("Pins"));
    pins.read = [&](Reader& in, const Node& node) {
        spec.pins.clear();
        for (const Node& item : Reader::list(node)) {
            readValue(in, item, spec.pins.emplace_back(), pointIndices);
            if (const Message outside = pinOutside(spec, spec.pins.back()); !outside.empty())
                in.fail(outside, item);
        }
    };
    return pins;
}

Fields poseFields(Pose& pose)
{
    return {field("position", pose.position, coordinates).called(phrase("Position"), "m"),
            field("rotation", pose.rotation, coordinates).called(phrase("Rotation"), "°")};
}

Fields threadFields(ThreadSpec& thread)
{
    const Keywords<ClothModel> models{{ClothModel::Xpbd, "xpbd", verbatim("XPBD")},
                                      {ClothModel::Pbd, "pbd", phrase("Plain PBD")},
                                      {ClothModel::Springs, "springs", phrase("Explicit springs")}};
    const bool hasSprings = thread.model == ClothModel::Springs;
    return {
        field("model", thread.model, models).called(phrase("Model")),
        field("stiffness", thread.stiffness, stiffnesses)
            .called(phrase("Stiffness"), "N/m")
            .onlyIf(hasSprings),
        field("compliance", thread.compliance, moderate)
            .called(phrase("Compliance"), "m/N")
            .onlyIf(!hasSprings),
        field("tethers", thread.tethers).called(phrase("Tethers")).onlyIf(!hasSprings),
        field("strain_limiting", thread.strainLimiting)
            .called(phrase("Strain limiting"))
            .withPlaceholder(nodeOf(thread.tethers))
            .onlyIf(thread.model == ClothModel::Xpbd),
        field("self_collision", thread.selfCollision).called(phrase("Self-collision")),
        field("thickness", thread.thickness, magnitude).called(phrase("Thickness"), "m"),
        field("drag", thread.drag, moderate).called(phrase("Drag"), "1/s"),
        field("wind", thread.wind, coordinates)
            .called(phrase("Wind"), "m/s")
            .withPlaceholder(nodeOf(std::array{0, 0, 0})),
    };
}

Fields shapeFields(BodySpec& body)
{
    switch (body.shape) {
    case Shape::Box: return {field("size", body.size, magnitude).called(phrase("Size"), "m")};
    case Shape::Sphere: return {field("radius", body.radius, magnitude).called(phrase("Radius"), "m")};
    case Shape::Ground: break;
    }
    return {};
}

Fields ownFields(BodySpec& body)
{
    return shapeFields(body) + poseFields(body) +
           Fields{field("spin", body.spin, coordinates).called(phrase("Spin"), "rad/s"),
                  field("fixed", body.fixed).called(phrase("Fixed")),
                  field("restitution", body.restitution, zeroToOne).called(phrase("Restitution"))};
}

Fields ownFields(ClothSpec& cloth)
{
    return Fields{field("size", cloth.size, magnitude).called(phrase("Size"), "m")} + poseFields(cloth) +
           Fields{field("points", cloth.points, pointCounts).called(phrase("Points")), pinsField(cloth)} +
           threadFields(cloth) +
           Fields{field("shear_compliance", cloth.shearCompliance, moderate)
                      .called(phrase("Shear compliance"), "m/N"),
                  field("bend_compliance", cloth.bendCompliance, moderate)
                      .called(phrase("Bend compliance"), "m/N")};
}

Fields ownFields(RopeSpec& rope)
{
    return Fields{field("from", rope.from, coordinates).called(phrase("From"), "m"),
                  field("to", rope.to, coordinates).called(phrase("To"), "m"),
                  field("points", rope.points, pointCounts).called(phrase("Points")), pinsField(rope)} +
           threadFields(rope);
}

Fields ownFields(SoftSpec& soft)
{
    const Keywords<SoftIntegrator> integrators{
        {SoftIntegrator::BackwardEuler, "backward-euler", phrase("Backward Euler")},
        {SoftIntegrator::SemiImplicitEuler, "semi-implicit-euler", phrase("Semi-implicit Euler")}};
    return Fields{field("size", soft.size, magnitude).called(phrase("Size"), "m")} + poseFields(soft) +
           Fields{field("points", soft.points, pointCounts).called(phrase("Points")),
                  field("stiffness", soft.stiffness, stiffnesses).called(phrase("Stiffness"), "N/m"),
                  field("integrator", soft.integrator, integrators).called(phrase("Integrator"))};
}

int objectNamed(Reader& in, const Node& node, const Scene& scene, int count)
{
    if (node.kind == Node::Kind::Number && count > 0)
        return in.count(node, 0, count - 1);
    const std::string name = in.text(node);
    std::vector<std::string> names;
    for (int i = 0; i < std::min(count, scene.objectCount()); ++i) {
        if (scene.object(i).name == name)
            return i;
        names.push_back(scene.object(i).name);
    }
    in.fail(withSuggestion(phrase("No object that fits here is named “%1”.").arg(name), name, names), node);
    return 0;
}

/// Its name, unless that would lead to another object or it has none.
Node referenceTo(const Scene& scene, int object)
{
    bool byName = object < scene.objectCount();
    for (int other = 0; other < object && byName; ++other)
        byName = scene.object(other).name != scene.object(object).name;
    return byName ? nodeOf(scene.object(object).name) : nodeOf(object);
}

} // namespace

Fields objectFields(Scene& scene, int object)
{
    ObjectSpec& spec = *visitObject(scene, object, [](ObjectSpec& any) { return &any; });
    return Fields{field("name", spec.name).called(phrase("Name")),
                  field("label", spec.label).onlyIf(!spec.label.empty()),
                  colourField(spec.colour).called(phrase("Colour")).onlyIf(!spec.colour.empty())} +
           visitObject(scene, object, [](auto& ofItsKind) { return ownFields(ofItsKind); }) +
           Fields{field("velocity", spec.velocity, coordinates).called(phrase("Velocity"), "m/s"),
                  field("mass", spec.mass, magnitude).called(phrase("Mass"), "kg"),
                  field("friction", spec.friction, moderate).called(phrase("Friction"))};
}

void readObject(Reader& in, const Node& table, Scene& scene, int object)
{
    readFields(in, table, objectFields(scene, object));
    visitObject(scene, object, [&]<class Spec>(const Spec& spec) {
        if constexpr (std::is_same_v<Spec, RopeSpec>)
            if ((spec.to - spec.from).norm() < magnitude.least)
                in.fail(phrase("A rope’s “from” and “to” must be different points."), table);
    });
    checkLimits(in, scene, table);
}

void checkLimits(Reader& in, const Scene& scene, const Node& place)
{
    if (std::ssize(scene.bodies) > limits::bodies)
        in.fail(phrase("A scene may have at most %1 bodies.").arg(limits::bodies), place);
    if (scene.particleCount() > limits::particles)
        in.fail(phrase("That makes %1 particles, and a scene may have at most %2.")
                    .arg(exactText(scene.particleCount()))
                    .arg(limits::particles),
                place);
}

Field referenceField(std::string name, int& object, const Scene& scene, int count)
{
    return {std::move(name),
            [&object, &scene, count](Reader& in, const Node& node) {
                object = objectNamed(in, node, scene, count);
            },
            [&object, &scene] { return referenceTo(scene, object); }};
}

} // namespace dtlab
