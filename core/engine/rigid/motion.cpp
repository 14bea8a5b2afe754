#include "core/engine/rigid/motion.h"

#include "core/base/hot.h"
#include "core/engine/rigid/smooth_forces.h"

#include <Eigen/LU>

#include <algorithm>
#include <cmath>

namespace dtlab {

/// Sums the smooth forces on each body, at its present position and velocity:
///
///     F = m g - m drag v + the pull of its springs and dampers
///
/// Contacts and joints are not among them. They act later, as impulses.
void accumulateForces(World& world, const StepInput& /*input*/)
{
    for (Body& body : world.bodies)
        body.force = body.mass * (world.gravity - body.drag * body.velocity.v);
    for (const Spring& spring : world.springs) {
        Body& a = world.bodies[spring.a];
        Body& b = world.bodies[spring.b];
        const Vec3 force = spring.force(spring.span(a.x, b.x), a.velocity.v - b.velocity.v);
        a.force += force;
        b.force -= force;
    }
}

/// The first half of semi-implicit Euler:
///
///     v += dt F / m
///
/// This velocity is tentative. The contact solver corrects it before integratePositions uses it. A body that
/// asks for another integrator gets its tentative velocity from stepByRk4 or stepByBackwardEuler instead.
void integrateVelocities(World& world, const StepInput& input)
{
    stepByRk4(world, input.dt);
    stepByBackwardEuler(world, input.dt);
    for (Body& body : world.bodies) {
        if (body.isSteppedBy(BodyIntegrator::SemiImplicitEuler)) {
            body.velocity.v += input.dt * body.inverseMass * body.force;
            ++world.lastStep.work.evaluations;
        }
    }
}

/// A body whose inertia I differs between its axes changes its angular velocity w even when nothing acts
/// on it. In the body's own axes, Euler's equation gives that gyroscopic torque:
///
///     I dw/dt = -w × I w
///
/// An explicit step would gain energy without end, whereas the implicit midpoint rule conserves it. So
/// Newton's method finds the angular velocity wMid at the middle of the step, and the new one is 2 wMid - w:
///
///     residual(wMid) = I (wMid - w) + dt/2 wMid × I wMid = 0
///
/// Returns wMid.
DTLAB_HOT Vec3 applyGyroscopicTorque(const Vec3& moments, Vec3& w, double dt)
{
    constexpr int newtonIterations = 3; // Each about doubles the correct digits, and w is a good start.
    if (moments.minCoeff() == moments.maxCoeff() || w.cross(moments.cwiseProduct(w)).isZero(0))
        return w;
    const Mat3 inertia = moments.asDiagonal();
    Vec3 wMid = w;
    for (int i = 0; i < newtonIterations; ++i) {
        const Vec3 residual = inertia * (wMid - w) + dt / 2 * wMid.cross(inertia * wMid);
        const Mat3 jacobian = inertia + dt / 2 * (crossMatrix(wMid) * inertia - crossMatrix(inertia * wMid));
        wMid -= jacobian.inverse() * residual;
    }
    w = 2 * wMid - w;
    return wMid;
}

/// A forward Euler step of the orientation q, with the angular velocity w written as a quaternion:
///
///     q += dt/2 w q
///
/// The sum leaves q a little longer than 1, so it is normalised.
void integrateOrientation(Quat& q, const Vec3& w, double dt)
{
    q.coeffs() += dt / 2 * (Quat(0, w.x(), w.y(), w.z()) * q).coeffs();
    q.normalize();
}

/// Turns a body for dt with no torque on it but that of drag. The orientation is advanced by the same wMid
/// that the gyroscopic torque was taken at. The turn of the body then undoes exactly the turn of I w within
/// it, so the angular momentum is conserved as well as the energy.
///
/// Both formulas suit small angles, so a fast spin is taken in several parts. This is also the last use of
/// the sub-step's push velocity, which is then cleared.
void rotateFreely(Body& body, double dt)
{
    constexpr double maxAngle = 0.1;  // rad. A turn of this size falls short by 0.08%.
    constexpr double maxParts = 1000; // Beyond 100 rad in one sub-step, the body turns by only that much.
    Vec3 w = body.axes.transpose() * body.velocity.w;
    const double parts = std::ceil(w.norm() * dt / maxAngle);
    for (int i = 0; i < std::min(parts, maxParts); ++i)
        integrateOrientation(body.q, body.q * applyGyroscopicTorque(body.inertia, w, dt / parts), dt / parts);
    body.velocity.w = body.q * w;
    if (body.drag > 0)
        body.velocity.w *= std::exp(-body.drag * dt);

    if (!body.pushVelocity.w.isZero(0))
        integrateOrientation(body.q, body.pushVelocity.w, dt);
    body.pushVelocity = {};
    body.updateDerived();
}

/// The second half of semi-implicit Euler, with the velocity that contacts have corrected:
///
///     x += dt v
///
/// The orientation is advanced likewise, by the angular velocity. The push velocity of solvePenetration is
/// added for this one move.
void integratePositions(World& world, const StepInput& input)
{
    for (Body& body : world.bodies) {
        if (body.moves()) {
            body.x += input.dt * (body.velocity.v + body.pushVelocity.v);
            rotateFreely(body, input.dt);
        }
    }
    finishRk4(world);
}

} // namespace dtlab
