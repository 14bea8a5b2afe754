#include "core/engine/rigid/motion.h"

#include <Eigen/LU>

namespace dtlab {

void gatherForces(World& world, const StepInput& /*input*/)
{
    for (Body& body : world.bodies)
        body.force = body.mass * world.gravity;
    for (const SpringSpec& spring : world.springs)
        world.bodies[spring.body].force += spring.forceAt(world.bodies[spring.body].x);
}

void integrateVelocities(World& world, const StepInput& input)
{
    for (Body& body : world.bodies)
        if (body.moves())
            body.velocity.v += input.dt * body.inverseMass * body.force;
}

/// Euler's equation, in the body's own axes, for a spin w and an inertia I:
///
///     I w' = -w × I w
///
/// An explicit step would gain energy without end. The implicit midpoint rule keeps it exactly:
/// Newton finds the mean spin m with I (m - w) + dt/2 m × I m = 0, and the new spin is 2m - w.
void precess(World& world, const StepInput& input)
{
    constexpr int newtonSteps = 3;
    for (Body& body : world.bodies) {
        if (!body.moves() || body.inertia.minCoeff() == body.inertia.maxCoeff())
            continue;
        const Mat3 inertia = body.inertia.asDiagonal();
        const Vec3 w = body.axes.transpose() * body.velocity.w;
        Vec3 m = w;
        for (int i = 0; i < newtonSteps; ++i) {
            const Vec3 miss = inertia * (m - w) + input.dt / 2 * m.cross(inertia * m);
            const Mat3 slope = inertia + input.dt / 2 * (crossMatrix(m) * inertia - crossMatrix(inertia * m));
            m -= slope.inverse() * miss;
        }
        body.velocity.w = body.axes * (2 * m - w);
    }
}

///     q += dt/2 w q
///
/// The sum leaves q a little longer than 1 at every step, so it is normalised.
void turn(Body& body, double dt)
{
    const Vec3 w = body.velocity.w + body.push.w;
    body.q.coeffs() += dt / 2 * (Quat(0, w.x(), w.y(), w.z()) * body.q).coeffs();
    body.q.normalize();
    body.push = {};
    body.refresh();
}

void integratePositions(World& world, const StepInput& input)
{
    for (Body& body : world.bodies) {
        if (body.moves()) {
            body.x += input.dt * (body.velocity.v + body.push.v);
            turn(body, input.dt);
        }
    }
}

} // namespace dtlab
