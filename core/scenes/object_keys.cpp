#include "core/scenes/object_keys.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/scenes/references.h"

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

Field dragField(ObjectSpec& spec)
{
    return field("drag", spec.drag, moderate).called(phrase("Drag"), "1/s");
}

Fields threadFields(ThreadSpec& thread)
{
    const Keywords<ClothModel> models{{ClothModel::Xpbd, "xpbd", verbatim("XPBD")},
                                      {ClothModel::Pbd, "pbd", phrase("Plain PBD")},
                                      {ClothModel::Springs, "springs", phrase("Explicit springs")},
                                      {ClothModel::Implicit, "implicit", phrase("Implicit springs")}};
    const bool hasSprings = isMadeOfSprings(thread.model);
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
        dragField(thread),
        field("wind", thread.wind, coordinates)
            .called(phrase("Wind"), "m/s")
            .withPlaceholder(nodeOf(std::array{0, 0, 0})),
    };
}

const Keywords<BodyIntegrator>& bodyIntegrators()
{
    static const Keywords<BodyIntegrator> integrators{
        {BodyIntegrator::SemiImplicitEuler, "semi-implicit-euler", phrase("Semi-implicit Euler")},
        {BodyIntegrator::BackwardEuler, "backward-euler", phrase("Backward Euler")},
        {BodyIntegrator::Rk4, "rk4", verbatim("RK4")}};
    return integrators;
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

Fields ownFields(BodySpec& body, const Scene& /*scene*/)
{
    return shapeFields(body) + poseFields(body) +
           Fields{field("spin", body.spin, coordinates).called(phrase("Spin"), "rad/s"),
                  field("fixed", body.fixed).called(phrase("Fixed")),
                  field("restitution", body.restitution, zeroToOne).called(phrase("Restitution")),
                  field("integrator", body.integrator, bodyIntegrators())
                      .called(phrase("Integrator"))
                      .unlessDefault(body.integrator == BodySpec().integrator),
                  dragField(body).unlessDefault(body.drag == 0)};
}

Fields ownFields(ClothSpec& cloth, const Scene& /*scene*/)
{
    return Fields{field("size", cloth.size, magnitude).called(phrase("Size"), "m")} + poseFields(cloth) +
           Fields{field("points", cloth.points, pointCounts).called(phrase("Points")), pinsField(cloth)} +
           threadFields(cloth) +
           Fields{field("shear_compliance", cloth.shearCompliance, moderate)
                      .called(phrase("Shear compliance"), "m/N"),
                  field("bend_compliance", cloth.bendCompliance, moderate)
                      .called(phrase("Bend compliance"), "m/N")};
}

/// One key takes either a point or a body. In a form those are two rows, so it has two fields.
Fields ropeEndFields(const char* name, RopeEnd& end, const Scene& scene, const Message& point,
                     const Message& tie)
{
    Field place = field(name, end.point, coordinates).called(point, "m").onlyIf(!end.body);
    Field body = bodyField(name, end.body, scene, phrase("Nothing")).called(tie);
    place.read = [&end, readPoint = place.read, readBody = body.read](Reader& in, const Node& node) {
        end.body.reset();
        (node.kind == Node::Kind::List ? readPoint : readBody)(in, node);
    };
    body.read = [](Reader&, const Node&) {};
    return {std::move(place), std::move(body)};
}

Fields ownFields(RopeSpec& rope, const Scene& scene)
{
    return ropeEndFields("from", rope.from, scene, phrase("From"), phrase("Start tied to")) +
           ropeEndFields("to", rope.to, scene, phrase("To"), phrase("End tied to")) +
           Fields{field("points", rope.points, pointCounts).called(phrase("Points")), pinsField(rope),
                  field("links", rope.hasLinks).called(phrase("Links")).unlessDefault(rope.hasLinks)} +
           threadFields(rope);
}

Field poissonField(double& poisson)
{
    Field ratio = field("poisson", poisson, Bounds{.least = -1, .excludesLeast = true});
    ratio.read = [&poisson, read = ratio.read](Reader& in, const Node& node) {
        read(in, node);
        if (poisson >= 0.5)
            in.fail(
                phrase(
                    "“poisson” must be below 0.5. At 0.5 a material cannot change its volume, so its stiffness is infinite. Rubber has about 0.49."),
                node);
    };
    return ratio;
}

Fields ownFields(SoftSpec& soft, const Scene& /*scene*/)
{
    const Keywords<SoftModel> models{{SoftModel::Springs, "springs", phrase("Springs")},
                                     {SoftModel::Fem, "fem", phrase("Finite elements")},
                                     {SoftModel::Xpbd, "xpbd", verbatim("XPBD")}};
    const Keywords<SoftIntegrator> integrators{
        {SoftIntegrator::BackwardEuler, "backward-euler", phrase("Backward Euler")},
        {SoftIntegrator::SemiImplicitEuler, "semi-implicit-euler", phrase("Semi-implicit Euler")}};
    const bool hasSprings = soft.model == SoftModel::Springs;
    return Fields{field("size", soft.size, magnitude).called(phrase("Size"), "m")} + poseFields(soft) +
           Fields{field("points", soft.points, pointCounts).called(phrase("Points")),
                  field("model", soft.model, models).called(phrase("Model")).unlessDefault(hasSprings),
                  field("stiffness", soft.stiffness, stiffnesses)
                      .called(phrase("Stiffness"), "N/m")
                      .onlyIf(hasSprings),
                  field("young", soft.young, stiffnesses)
                      .called(phrase("Young’s modulus"), "Pa")
                      .onlyIf(!hasSprings),
                  poissonField(soft.poisson).called(phrase("Poisson’s ratio")).onlyIf(!hasSprings),
                  field("integrator", soft.integrator, integrators)
                      .called(phrase("Integrator"))
                      .onlyIf(soft.model != SoftModel::Xpbd),
                  dragField(soft).unlessDefault(soft.drag == 0)};
}

void checkRope(Reader& in, const Node& table, const Scene& scene, const RopeSpec& rope)
{
    if (in.failed())
        return;
    if (rope.to.body && rope.to.body == rope.from.body)
        in.fail(phrase("A rope cannot be tied to the same body at both ends."), entryOrTable(table, "to"));
    if (rope.from.body.has_value() != rope.to.body.has_value() && rope.pins.empty() &&
        !scene.bodies[rope.from.body.value_or(rope.to.body.value_or(0))].fixed)
        in.remark(phrase("Nothing holds this rope’s other end. To hang the body from it, add pins = [%1].")
                      .arg(rope.to.body ? 0 : rope.points - 1),
                  entryOrTable(table, rope.to.body ? "to" : "from"));
    if (const auto [from, to] = endsOf(scene, rope); (to - from).norm() >= magnitude.least)
        return;
    if (rope.from.body || rope.to.body)
        in.fail(phrase("This rope has no length: its other end lies inside the body that it is tied to."),
                entryOrTable(table, rope.to.body ? "to" : "from"));
    in.fail(phrase("A rope’s “from” and “to” must be different points."), table);
}

/// Fails if the scene has too many bodies or particles.
void checkLimits(Reader& in, const Scene& scene, const Node& place)
{
    if (std::ssize(scene.bodies) > limits::bodies)
        in.fail(phrase("A scene may have at most %1 bodies.").arg(limits::bodies), place);
    if (scene.particleCount() > limits::particles)
        in.fail(phrase("That makes %1 particles, and a scene may have at most %2.")
                    .arg(exactText(scene.particleCount()))
                    .arg(limits::particles),
                place);
    double elementPoints = 0;
    for (const SoftSpec& soft : scene.softs)
        elementPoints +=
            soft.model == SoftModel::Springs ? 0 : 1.0 * soft.points[0] * soft.points[1] * soft.points[2];
    if (elementPoints > limits::elementPoints)
        in.fail(phrase("That makes %1 points in bodies of tetrahedra, and a scene may have at most %2.")
                    .arg(exactText(elementPoints))
                    .arg(limits::elementPoints),
                place);
}

} // namespace

Fields objectFields(Scene& scene, int object)
{
    ObjectSpec& spec = *visitObject(scene, object, [](ObjectSpec& any) { return &any; });
    return Fields{field("name", spec.name).called(phrase("Name")),
                  field("label", spec.label).onlyIf(!spec.label.empty()),
                  colourField(spec.colour).called(phrase("Colour")).onlyIf(!spec.colour.empty())} +
           visitObject(scene, object, [&](auto& ofItsKind) { return ownFields(ofItsKind, scene); }) +
           Fields{field("velocity", spec.velocity, coordinates).called(phrase("Velocity"), "m/s"),
                  field("mass", spec.mass, magnitude).called(phrase("Mass"), "kg"),
                  field("friction", spec.friction, moderate).called(phrase("Friction"))};
}

void readObject(Reader& in, const Node& table, Scene& scene, int object)
{
    readUsedFields(in, table, [&] { return objectFields(scene, object); });
    visitObject(scene, object, [&]<class Spec>(const Spec& spec) {
        if constexpr (std::is_same_v<Spec, RopeSpec>)
            checkRope(in, table, scene, spec);
    });
    checkLimits(in, scene, table);
}

} // namespace dtlab
