#include "core/scenes/attachment_keys.h"

#include "core/base/limits.h"
#include "core/scenes/object_keys.h"
#include "core/scenes/references.h"

namespace dtlab {
namespace {

/// A key of tables that each describe one Spec, and must each have the key `required`.
template <class Spec>
Field specsField(std::string name, const char* required, std::vector<Spec>& specs, const Scene& scene)
{
    return repeated(
        std::move(name),
        [&specs, &scene, required](Reader& in, const Node& table) {
            readAttachment(in, table, specs.emplace_back(), scene);
            in.require(table, required);
        },
        [&specs, &scene] {
            return sectionsOf(specs, [&](Spec& spec) { return attachmentFields(spec, scene); });
        });
}

/// Only a [[run]] needs it, to change this one.
Field nameField(std::string& name)
{
    return field("name", name).onlyIf(!name.empty());
}

const Keywords<JointKind>& jointKinds()
{
    static const Keywords<JointKind> kinds{{JointKind::Hinge, "hinge", phrase("Hinge")},
                                           {JointKind::Ball, "ball", phrase("Ball joint")},
                                           {JointKind::Distance, "distance", phrase("Distance joint")}};
    return kinds;
}

} // namespace

Fields attachmentFields(SpringSpec& spring, const Scene& scene)
{
    return {nameField(spring.name),
            bodyField("body", spring.body, scene).called(phrase("Body")),
            bodyField("other", spring.other, scene, phrase("A fixed point")).called(phrase("Other end")),
            field("anchor", spring.anchor, coordinates).called(phrase("Anchor"), "m").onlyIf(!spring.other),
            field("stiffness", spring.stiffness, notNegative).called(phrase("Stiffness"), "N/m"),
            field("length", spring.length, notNegative).called(phrase("Rest length"), "m"),
            field("damping", spring.damping, notNegative)
                .called(phrase("Damping"), "N·s/m")
                .unlessDefault(spring.damping == 0)};
}

Fields attachmentFields(JointSpec& joint, const Scene& scene)
{
    const bool isHinge = joint.kind == JointKind::Hinge;
    const std::array<Vec3, 2> ends =
        scene.bodies.empty() ? std::array<Vec3, 2>{Vec3::Zero(), Vec3::Zero()} : endsOf(scene, joint);
    return {
        nameField(joint.name),
        field("kind", joint.kind, jointKinds()).called(phrase("Kind")),
        bodyField("a", joint.a, scene).called(phrase("Body")),
        bodyField("b", joint.b, scene, phrase("The world")).called(phrase("Joined to")),
        field("anchor", joint.anchor, coordinates)
            .called(phrase("Anchor"), "m")
            .withPlaceholder(nodeOf(ends[0])),
        field("other_anchor", joint.otherAnchor, coordinates)
            .called(phrase("Other anchor"), "m")
            .withPlaceholder(nodeOf(ends[1]))
            .onlyIf(joint.kind == JointKind::Distance),
        field("axis", joint.axis, coordinates).called(phrase("Axis")).onlyIf(isHinge),
        field("motor_speed", joint.motorSpeed, coordinates)
            .called(phrase("Motor speed"), "rad/s")
            .onlyIf(isHinge),
        field("motor_torque", joint.motorTorque, Bounds{0, 1e15})
            .called(phrase("Motor torque"), "N·m")
            .onlyIf(isHinge),
        field("collide", joint.collide).called(phrase("They collide")).onlyIf(joint.b.has_value()),
    };
}

void readAttachment(Reader& in, const Node& table, SpringSpec& spring, const Scene& scene)
{
    readUsedFields(in, table, [&] { return attachmentFields(spring, scene); });
    if (spring.other == spring.body)
        in.fail(phrase("A spring cannot join a body to itself."), entryOrTable(table, "other"));
    if (in.failed() || !spring.other)
        return;
    const BodySpec& one = scene.bodies[spring.body];
    const BodySpec& other = scene.bodies[*spring.other];
    if (!one.fixed && !other.fixed && one.integrator != other.integrator)
        in.remark(phrase("Bodies that a spring joins share one integrator, so “%1” takes that of “%2”.")
                      .arg((one.integrator < other.integrator ? one : other).name)
                      .arg((one.integrator < other.integrator ? other : one).name),
                  entryOrTable(table, "other"));
}

void readAttachment(Reader& in, const Node& table, JointSpec& joint, const Scene& scene)
{
    readUsedFields(in, table, [&] { return attachmentFields(joint, scene); });
    if (scene.bodies.empty())
        in.require(table, "a");
    if (in.failed())
        return;
    if (std::ssize(scene.joints) > limits::joints)
        in.fail(phrase("A scene may have at most %1 joints.").arg(limits::joints), table);
    if (joint.b == joint.a)
        in.fail(phrase("A joint cannot join a body to itself."), entryOrTable(table, "b"));
    if (joint.kind == JointKind::Hinge && joint.axis.norm() < magnitude.least)
        in.fail(phrase("A hinge’s “axis” is a direction, such as [0, 0, 1], so it cannot be zero."),
                entryOrTable(table, "axis"));
    if (joint.kind == JointKind::Hinge && joint.motorSpeed != 0 && joint.motorTorque == 0)
        in.remark(phrase("This motor does nothing until it has a “motor_torque”."),
                  entryOrTable(table, "motor_speed"));
    if (joint.kind != JointKind::Distance)
        return;
    if (!joint.b && !joint.otherAnchor)
        in.fail(
            phrase("A distance joint to the world needs an “other_anchor”: the point that it hangs from."),
            table);
    const auto [onA, onB] = endsOf(scene, joint);
    if ((onA - onB).norm() < magnitude.least)
        in.fail(
            phrase("A distance joint needs two different points. For one shared point, use a ball joint."),
            entryOrTable(table, "other_anchor"));
}

Fields attachmentListFields(Scene& scene)
{
    return {specsField("spring", "body", scene.springs, scene),
            specsField("joint", "a", scene.joints, scene)};
}

} // namespace dtlab
