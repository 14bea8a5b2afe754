#include "core/engine/joints/prepare_joints.h"

#include "core/base/hot.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace dtlab {
namespace {

/// How much of the chord's bias to use, for something that turns at this squared angular speed. The chord is
/// found from a series in the angle of one sub-step, which is far off once that is large. The tangent loses
/// energy, but is always safe.
double trustIn(double squaredSpin, double dt)
{
    constexpr double mostAngle = 1; // rad
    return std::max(0.0, 1 - squaredSpin * dt * dt / (mostAngle * mostAngle));
}

/// How a body's spin changes with no torque on it, by Euler's equations: dw/dt = -I^-1 (w × I w).
Vec3 spinAcceleration(const Body& body)
{
    const Vec3& w = body.velocity.w;
    return -body.inverseInertia * w.cross(body.axes * body.inertia.cwiseProduct(body.axes.transpose() * w));
}

/// The acceleration of the tip of an arrow r that turns with a body: w × (w × r) + dw/dt × r.
Vec3 turningAcceleration(const Body& body, const Vec3& r, double dt)
{
    const Vec3& w = body.velocity.w;
    return trustIn(w.squaredNorm(), dt) * (w.cross(w.cross(r)) + spinAcceleration(body).cross(r));
}

/// One end of a joint, as it is now.
struct Anchor {
    Vec3 arm; ///< From the body's centre.
    Vec3 x;
    Vec3 v;
    Vec3 a; ///< The acceleration that it has from the body's spin alone.

    Anchor(const Body& body, const Vec3& local, double dt)
        : arm(body.axes * local),
          x(body.x + arm),
          v(body.velocity.at(arm)),
          a(turningAcceleration(body, arm, dt))
    {
    }
};

/// A row that keeps two anchors from parting along the unit vector n:
///
///     u = n · (vA - vB) + (rA × n) · wA - (rB × n) · wB
void setPointRow(Joint& joint, int row, const Vec3& n, const Anchor& a, const Anchor& b, double dt)
{
    joint.linear.row(row) = n;
    joint.angularA.row(row) = a.arm.cross(n);
    joint.angularB.row(row) = b.arm.cross(n);
    joint.error[row] = n.dot(a.x - b.x) - joint.length;
    joint.biasVelocity[row] = -dt / 2 * n.dot(a.a - b.a);
}

/// A distance joint has one such row, along the line between its anchors. That line turns, at the speed
/// across it over its length. A rope that is slack may straighten, and no more.
void setDistanceRow(Joint& joint, const Anchor& a, const Anchor& b, double dt)
{
    constexpr int row = Joint::lastRow;
    constexpr double unlimited = std::numeric_limits<double>::infinity();
    const Vec3 d = a.x - b.x;
    const Vec3 n = d.isZero(0) ? Vec3::UnitY() : Vec3(d.normalized());
    setPointRow(joint, row, n, a, b, dt);
    const double length = std::max(d.norm(), joint.length);
    const double squaredSpin = n.cross(a.v - b.v).squaredNorm() / (length * length);
    joint.biasVelocity[row] -= dt / 2 * trustIn(squaredSpin, dt) * squaredSpin * length;
    joint.leastImpulse = -unlimited;
    joint.mostImpulse = joint.isRope ? 0 : unlimited;
    if (joint.isRope && joint.error[row] < 0)
        joint.biasVelocity[row] -= joint.error[row] / dt;
}

/// Two rows keep a hinge from turning about the directions t across its axis: u = t · (wA - wB). The motor is
/// a third such row, about the axis itself. It asks for u = motorSpeed, with an impulse of at most
/// motorTorque dt.
void setHingeRows(Joint& joint, const Body& a, const Body& b, double dt)
{
    const Mat3 frame = b.axes * joint.frameB;
    const Vec3 tilt = frame.col(2).cross(a.axes * joint.axisA);
    joint.angularA.bottomRows<3>() = joint.angularB.bottomRows<3>() = frame.transpose();
    const double trust = trustIn(std::max(a.velocity.w.squaredNorm(), b.velocity.w.squaredNorm()), dt);
    // Even with no impulse u changes, at the rate t · tilting: t turns with b, and each body's spin changes
    // by Euler's equations.
    const Vec3 tilting = a.velocity.w.cross(b.velocity.w) + spinAcceleration(a) - spinAcceleration(b);
    for (const int i : {0, 1}) {
        joint.error[3 + i] = frame.col(i).dot(tilt);
        joint.biasVelocity[3 + i] = -dt / 2 * trust * frame.col(i).dot(tilting);
    }
    joint.biasVelocity[Joint::lastRow] = joint.motorSpeed;
    joint.mostImpulse = joint.motorTorque * dt;
    joint.leastImpulse = -joint.mostImpulse;
}

/// K^-1, where K = J M^-1 J'. A row that is not in use gets a 1 on K's diagonal, so that K has an inverse.
void computeJointMass(Joint& joint, const Body& a, const Body& b)
{
    Mat6 k = (a.inverseMass + b.inverseMass) * joint.linear * joint.linear.transpose() +
             joint.angularA * a.inverseInertia * joint.angularA.transpose() +
             joint.angularB * b.inverseInertia * joint.angularB.transpose();
    k.diagonal() = (k.diagonal().array() == 0).select(1, k.diagonal());
    joint.effectiveMass = inverseByBlocks(k);
}

/// A push turns the bodies, as well as moving them. The Jacobian holds only for small turns. If the push that
/// closes a long chain's gaps were let grow beyond that, it would fold the links into a zigzag, and open the
/// gaps wider. A joint may always do what its own gap needs.
double mostPushOf(const Joint& joint, const Body& a, const Body& b, double dt)
{
    constexpr double mostTurn = 1; // rad
    const auto turnPerImpulse = [&](const Body& body, const Vec3& anchor) {
        return dt * (body.inverseInertia * crossMatrix(body.axes * anchor)).norm();
    };
    return std::max(mostTurn / (turnPerImpulse(a, joint.anchorA) + turnPerImpulse(b, joint.anchorB)),
                    (joint.effectiveMass * joint.pushBias).norm());
}

/// As for contacts in carryOverImpulses: if the sub-step's length has changed, the mean force makes up the
/// difference.
void carryOverJointImpulse(Joint& joint, double dt)
{
    constexpr double memory = 20; // Sub-steps.
    if (const double dtOld = std::exchange(joint.impulseStep, dt); dtOld > 0) {
        joint.load += (joint.impulse / dtOld - joint.load) / memory;
        joint.impulse += (dt - dtOld) * joint.load;
    }
    joint.impulse[Joint::lastRow] =
        std::clamp(joint.impulse[Joint::lastRow], joint.leastImpulse, joint.mostImpulse);
}

} // namespace

/// A link under tension is like a taut string: if it is turned, the pull F on its arm r turns it back. This
/// is called geometric stiffness: k = |F| |r| for each joint. The solver keeps the arms as they were at the
/// start of the sub-step, so it takes this stiffness explicitly. A chain would zigzag and tear apart once
/// omega dt = dt sqrt(k / I) passed 2.
///
/// So for this sub-step's impulses, the body's inertia is raised until omega dt is at most 1:
///
///     I = max(I, k dt^2)
void steadyTautBodies(World& world, const StepInput& input)
{
    for (const Joint& joint : world.joints) {
        const double pull =
            joint.impulseStep > 0 ? (joint.linear.transpose() * joint.impulse).norm() / joint.impulseStep : 0;
        for (const auto& [body, r] : {std::pair(joint.a, joint.anchorA), std::pair(joint.b, joint.anchorB)}) {
            // To turn about the arm itself moves no anchor, and so meets no stiffness.
            const Vec3 across = 1 - r.normalized().array().square();
            world.bodies[body].geometricStiffness += pull * r.norm() * across;
        }
    }
    for (const Joint& joint : world.joints) {
        for (Body* body : {&world.bodies[joint.a], &world.bodies[joint.b]}) {
            const Vec3 least = std::exchange(body->geometricStiffness, Vec3::Zero()) * input.dt * input.dt;
            if (body->moves() && (least - body->inertia).maxCoeff() > 0)
                body->inverseInertia = body->inWorldAxes(body->inertia.cwiseMax(least).cwiseInverse());
        }
    }
}

/// Turns each joint into rows. A row has an error C, which should be 0, and a Jacobian J, which gives the
/// rate of that error from the bodies' velocities: dC/dt = u = J v.
///
/// To ask for u = 0 would keep an anchor on the tangent of its circle. It would drift outwards in every
/// sub-step, and lose the speed that is no longer along the next tangent, so a pendulum would run down.
/// Aiming along the chord cures both. With the acceleration A that the error has from turning alone:
///
///     C(t + dt) = C + dt u + dt^2/2 A,   so   bias = -dt/2 A
DTLAB_HOT void prepareJoints(World& world, const StepInput& input)
{
    for (Joint& joint : world.joints) {
        const Body& a = world.bodies[joint.a];
        const Body& b = world.bodies[joint.b];
        joint.isActive = a.moves() || b.moves();
        if (!joint.isActive)
            continue;
        const Anchor onA(a, joint.anchorA, input.dt);
        const Anchor onB(b, joint.anchorB, input.dt);
        if (joint.kind == JointKind::Distance)
            setDistanceRow(joint, onA, onB, input.dt);
        else
            for (int axis = 0; axis < 3; ++axis)
                setPointRow(joint, axis, Vec3::Unit(axis), onA, onB, input.dt);
        if (joint.kind == JointKind::Hinge)
            setHingeRows(joint, a, b, input.dt);
        computeJointMass(joint, a, b);
        carryOverJointImpulse(joint, input.dt);
    }
}

/// The work of addJointBias for one joint, with the Baumgarte factor beta.
DTLAB_HOT void setJointBias(const World& world, Joint& joint, PushOut method, double beta, double dt)
{
    const bool isSlack = joint.isRope && joint.error[Joint::lastRow] < 0;
    const Vec6 baumgarte = isSlack ? Vec6::Zero() : Vec6(-beta / dt * joint.error);
    joint.pushImpulse.setZero();
    joint.pushBias = isSlack ? Vec6(-joint.error / dt) : Vec6::Zero();
    (method == PushOut::Baumgarte ? joint.biasVelocity : joint.pushBias) += baumgarte;
    joint.mostPush = mostPushOf(joint, world.bodies[joint.a], world.bodies[joint.b], dt);
    joint.needsPush = joint.isActive && method == PushOut::Split && !isSlack &&
                      joint.error.cwiseAbs().maxCoeff() > Joint::slop;
}

/// A push adds no speed, so it can afford a larger beta for a wide gap, such as that at the end of a cracking
/// whip.
double jointBeta(const Settings& settings, const Joint& joint)
{
    constexpr double wideGap = 0.005; // m
    constexpr double wideGapFactor = 4;
    constexpr double mostBeta = 0.8;
    const bool isWide = settings.pushOut == PushOut::Split && joint.error.head<3>().norm() > wideGap;
    return isWide ? std::max(settings.bias, std::min(wideGapFactor * settings.bias, mostBeta))
                  : settings.bias;
}

/// A constraint on velocity does not notice an error in position, so whatever the iterations leave unsolved
/// stays as a gap. This is called drift. As for contacts, a bias removes a fraction beta of it in each
/// sub-step:
///
///     bias = -beta C / dt
///
/// By default it goes to the push velocity. On the real one, it makes a long chain shake ever harder.
void addJointBias(World& world, const StepInput& input)
{
    for (Joint& joint : world.joints)
        setJointBias(world, joint, world.settings.pushOut, jointBeta(world.settings, joint), input.dt);
}

} // namespace dtlab
