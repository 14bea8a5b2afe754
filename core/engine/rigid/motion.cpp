#include "core/engine/rigid/motion.h"

#include <Eigen/LU>

namespace dtlab {

/// Sums the external forces on each body, at its present position:
///
///     F = m g + the pull of its springs
///
/// Contacts are not among them. They act later, as impulses.
void accumulateForces(World& world, const StepInput& /*input*/)
{
    for (Body& body : world.bodies)
        body.force = body.mass * world.gravity;
    for (const SpringSpec& spring : world.springs)
        world.bodies[spring.body].force += spring.forceAt(world.bodies[spring.body].x);
}

/// The first half of semi-implicit Euler:
///
///     v += dt F / m
///
/// This velocity is tentative. The contact solver corrects it before integratePositions uses it.
void integrateVelocities(World& world, const StepInput& input)
{
    for (Body& body : world.bodies)
        if (body.moves())
            body.velocity.v += input.dt * body.inverseMass * body.force;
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
void applyGyroscopicTorque(World& world, const StepInput& input)
{
    constexpr int newtonIterations = 3; // Each about doubles the correct digits, and w is a good start.
    for (Body& body : world.bodies) {
        if (!body.moves() || body.inertia.minCoeff() == body.inertia.maxCoeff())
            continue;
        const Mat3 inertia = body.inertia.asDiagonal();
        const Vec3 w = body.axes.transpose() * body.velocity.w;
        Vec3 wMid = w;
        for (int i = 0; i < newtonIterations; ++i) {
            const Vec3 residual = inertia * (wMid - w) + input.dt / 2 * wMid.cross(inertia * wMid);
            const Mat3 jacobian =
                inertia + input.dt / 2 * (crossMatrix(wMid) * inertia - crossMatrix(inertia * wMid));
            wMid -= jacobian.inverse() * residual;
        }
        body.velocity.w = body.axes * (2 * wMid - w);
    }
}

/// A forward Euler step of the orientation q, with the angular velocity w written as a quaternion:
///
///     q += dt/2 w q
///
/// The sum leaves q a little longer than 1, so it is normalised. This is the last use of the sub-step's
/// push velocity, which is then cleared.
void integrateOrientation(Body& body, double dt)
{
    const Vec3 w = body.velocity.w + body.pushVelocity.w;
    body.q.coeffs() += dt / 2 * (Quat(0, w.x(), w.y(), w.z()) * body.q).coeffs();
    body.q.normalize();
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
            integrateOrientation(body, input.dt);
        }
    }
}

} // namespace dtlab
