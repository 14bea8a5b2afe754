#include "core/engine/joints/prepare_joints.h"
#include "core/microscope/explain.h"

namespace dtlab {
namespace {

/// The entries for the rows that hold the anchors together: three, or the one of a distance joint.
std::span<const double> atAnchorRows(const Vec6& values, const Joint& joint)
{
    return joint.kind == JointKind::Distance ? std::span(values.data() + Joint::lastRow, 1)
                                             : std::span(values.data(), 3);
}

Vec3 anchorOnA(const World& world, const Joint& joint)
{
    return world.bodies[joint.a].toWorld(joint.anchorA);
}

void sketchAnchors(const Exhibit& it)
{
    const Joint& joint = it.after.joints[it.part.index];
    it.sketch.add(Annotation::Kind::Ring, Hue::Red, {it.after.bodies[joint.b].toWorld(joint.anchorB)});
    it.sketch.add(Annotation::Kind::Dot, Hue::Red, {anchorOnA(it.after, joint)});
    if (joint.kind == JointKind::Distance)
        it.sketch.normal(anchorOnA(it.after, joint), joint.linear.row(Joint::lastRow));
}

void sketchJointImpulse(const Exhibit& it, const Vec6& impulses, std::string label)
{
    const Joint& joint = it.after.joints[it.part.index];
    it.sketch
        .arrow(Annotation::Quantity::Impulse, Hue::Orange, anchorOnA(it.after, joint),
               joint.linear.transpose() * impulses, std::move(label))
        .isResult = true;
}

/// The row that is furthest from holding.
int widestRow(const Joint& joint)
{
    return joint.kind == JointKind::Distance ? Joint::lastRow : Component(joint.error.head<3>()).axis;
}

} // namespace

void explainJointRows(const Exhibit& it)
{
    const Joint& joint = it.after.joints[it.part.index];
    const int row = widestRow(joint);
    sketchAnchors(it);
    if (joint.kind != JointKind::Distance)
        it.sketch.normal(anchorOnA(it.after, joint), Vec3::Unit(row));

    Working& w = it.working;
    const Vec3 n = joint.linear.row(row);
    w.show({"c", "C", Hue::Red, "m"}, atAnchorRows(joint.error, joint));
    w.show({"n", "n", Hue::Purple}, std::span(n.data(), 3));
    std::optional<Filled> k;
    for (const bool isA : {true, false}) {
        const Body& body = it.after.bodies[isA ? joint.a : joint.b];
        if (!body.moves())
            continue;
        const Filled own =
            withTermsOfBody(it, {}, body, isA, body.axes * (isA ? joint.anchorA : joint.anchorB),
                            (isA ? joint.angularA : joint.angularB).row(row));
        k = k ? *k + own : own;
    }
    const Filled sum = w.derive({"k", "K", Hue::Plain, "kg^{-1}"}, k.value_or(0));
    if (joint.kind == JointKind::Distance) // The rows of any other joint are solved together.
        w.conclude({"mass", R"(m_\text{eff})", Hue::Plain, "kg"}, 1 / sum, joint.effectiveMass(row, row));
}

void explainJointBias(const Exhibit& it)
{
    const Joint& before = it.before.joints[it.part.index];
    const Joint& joint = it.after.joints[it.part.index];
    const Vec6 bias = joint.pushBias + joint.biasVelocity - before.biasVelocity;
    const int row = widestRow(joint);
    sketchAnchors(it);
    it.sketch
        .arrow(Annotation::Quantity::Velocity, Hue::Green, anchorOnA(it.after, joint),
               joint.linear.transpose() * bias, "b")
        .isResult = true;

    Working& w = it.working;
    const Filled c = w.show({"c", "C", Hue::Red, "m"}, joint.error[row]);
    const double beta = joint.isRope && c.value < 0 ? 1 : jointBeta(it.after.settings, joint);
    w.conclude({"bias", "b", Hue::Green, "m/s"}, -(w.input({"beta", R"(\beta)"}, beta) * (c / it.timeStep())),
               bias[row]);
}

void explainJointWarmStart(const Exhibit& it)
{
    const Joint& joint = it.after.joints[it.part.index];
    sketchAnchors(it);
    sketchJointImpulse(it, joint.impulse, R"(\lambda)");
    sketchBodyVelocities(it);
    it.working.show({"lambda", R"(\lambda)", Hue::Orange, R"(N\,s)"}, atAnchorRows(joint.impulse, joint));
}

void explainJointTurn(const Exhibit& it, bool isPush)
{
    constexpr int last = Joint::lastRow;
    const auto which = isPush ? &Body::pushVelocity : &Body::velocity;
    const auto accumulated = isPush ? &Joint::pushImpulse : &Joint::impulse;
    const Joint& joint = it.after.joints[it.part.index];
    const Vec6 change = joint.*accumulated - it.before.joints[it.part.index].*accumulated;
    const Vec6& bias = isPush ? joint.pushBias : joint.biasVelocity;
    const Vec6 u = joint.velocities(it.before.bodies[joint.a].*which, it.before.bodies[joint.b].*which);
    const Vec6 uAfter = joint.velocities(it.after.bodies[joint.a].*which, it.after.bodies[joint.b].*which);
    sketchAnchors(it);
    sketchJointImpulse(it, change, R"(\Delta\lambda)");
    sketchBodyVelocities(it, which);

    Working& w = it.working;
    const Symbol impulse{"impulse", R"(\Delta\lambda)", Hue::Orange, R"(N\,s)"};
    // A rope, a motor and a push each have a limit, and at that limit the plain formula does not apply.
    const bool isUnlimited = !isPush && !joint.isRope && joint.motorTorque == 0;
    if (joint.kind == JointKind::Distance && isUnlimited) {
        const Filled speed = w.show({"u", "u", Hue::Green, "m/s"}, u[last]);
        const Filled mass = w.input({"mass", R"(m_\text{eff})"}, joint.effectiveMass(last, last));
        w.conclude(impulse, mass * (w.input({"bias", "b", Hue::Green}, bias[last]) - speed), change[last]);
    } else {
        w.show({"u", "u", Hue::Green, "m/s"}, atAnchorRows(u, joint));
        w.show({"bias", "b", Hue::Green, "m/s"}, atAnchorRows(bias, joint));
        w.show(impulse, atAnchorRows(change, joint));
    }
    const Symbol after{"u_after", "u'", Hue::Green, "m/s"};
    if (isUnlimited || (!isPush && joint.kind == JointKind::Hinge))
        w.conclude(after, R"(\green{b})", atAnchorRows(bias, joint), atAnchorRows(uAfter, joint));
    else
        w.show(after, atAnchorRows(uAfter, joint));
    if (isPush || joint.motorTorque == 0)
        return;
    w.show({"motor", R"(\lambda_\text{motor})", Hue::Orange, R"(N\,m\,s)"}, joint.impulse[last]);
    w.conclude({"motor_limit", R"(\lambda_\text{max})", Hue::Orange, R"(N\,m\,s)"},
               w.input({"torque", R"(\tau_\text{max})", Hue::Orange}, joint.motorTorque) * it.timeStep(),
               joint.mostImpulse);
    w.show({"motor_speed", R"(\omega')", Hue::Green, "rad/s"}, uAfter[last]);
}

} // namespace dtlab
