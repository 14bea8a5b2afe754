#include "core/engine/rigid/smooth_forces.h"

#include "core/engine/implicit/conjugate_gradients.h"

#include <algorithm>

namespace dtlab {
namespace {

/// Calls use(body, its Rk4Body) for each body that RK4 moves.
void forEachRk4Body(World& world, const auto& use)
{
    for (std::size_t i = 0; i < world.rk4Bodies.size(); ++i)
        if (world.bodies[i].isSteppedBy(BodyIntegrator::Rk4))
            use(world.bodies[i], world.rk4Bodies[i]);
}

/// The acceleration of each body, at the state that is being sampled.
void sampleAccelerations(World& world, double dt)
{
    forEachRk4Body(world, [&](const Body& body, Rk4Body& sample) {
        sample.a = world.gravity - body.drag * sample.v + body.constraintChange.v / dt;
        ++world.lastStep.work.evaluations;
    });
    for (const Spring& spring : world.springs) {
        Rk4Body& a = world.rk4Bodies[spring.a];
        Rk4Body& b = world.rk4Bodies[spring.b];
        const Vec3 force = spring.force(spring.span(a.x, b.x), a.v - b.v);
        a.a += world.bodies[spring.a].inverseMass * force;
        b.a -= world.bodies[spring.b].inverseMass * force;
    }
}

} // namespace

/// Classic Runge-Kutta, for all the bodies that ask for it at once, since springs may join them. The slope
/// (v, a) is sampled four times, each time at the state that the sample before leads to:
///
///     x_new = x + dt (v1 + 2 v2 + 2 v3 + v4) / 6,   v_new = v + dt (a1 + 2 a2 + 2 a3 + a4) / 6
///
/// The body is not moved here. It is given the mean velocity that takes it to x_new, so contacts can still
/// correct that, and it does not sink. finishRk4 adds the rest of v_new after the move. Half of a
/// constraint's impulse belongs to each side of the move, which is why half of the last one is in v already.
void stepByRk4(World& world, double dt)
{
    constexpr std::array<double, 4> times{0, 0.5, 0.5, 1};
    constexpr std::array<double, 4> weights{1.0 / 6, 2.0 / 6, 2.0 / 6, 1.0 / 6};
    if (world.rk4Bodies.empty())
        return;
    for (std::size_t i = 0; i < world.bodies.size(); ++i)
        world.rk4Bodies[i] = {.x = world.bodies[i].x, .v = world.bodies[i].velocity.v};

    for (std::size_t k = 0; k < times.size(); ++k) {
        forEachRk4Body(world, [&](const Body& body, Rk4Body& sample) {
            sample.x = body.x + times[k] * dt * sample.v;
            sample.v = body.velocity.v + times[k] * dt * sample.a;
        });
        sampleAccelerations(world, dt);
        forEachRk4Body(world, [&](const Body& /*body*/, Rk4Body& sample) {
            sample.meanV += weights[k] * sample.v;
            sample.meanA += weights[k] * sample.a;
        });
    }

    forEachRk4Body(world, [&](Body& body, Rk4Body& sums) {
        const Vec3 vNew = body.velocity.v + dt * sums.meanA;
        sums.remainder = vNew - sums.meanV - body.constraintChange.v / 2;
        body.velocity.v = sums.meanV - body.constraintChange.v;
    });
}

/// After the move, turns the mean velocity of each body that RK4 steps into the one at the end of the
/// sub-step.
void finishRk4(World& world)
{
    forEachRk4Body(world, [](Body& body, const Rk4Body& sums) {
        body.velocity.v += sums.remainder + body.constraintChange.v / 2;
    });
}

/// Linearised backward Euler, which takes springs, dampers and drag at the end of the step. With the force F
/// of gravity and the springs as they are now, the stiffness matrix K = -dF/dx and the damping matrix C:
///
///     (M + dt C + dt^2 K) v_new = M v + dt F
///
/// So a spring of stiffness k gets a damper of k dt that nobody asked for, and no stiffness makes it explode.
void stepByBackwardEuler(World& world, double dt)
{
    // The system is small, so it can be solved almost exactly.
    const VelocityTolerance tolerance{.absolute = 1e-12, .relative = 1e-9};
    const auto isImplicit = [](const Body& body) { return body.isSteppedBy(BodyIntegrator::BackwardEuler); };
    if (std::ranges::none_of(world.bodies, isImplicit))
        return;

    ImplicitSystem& system = world.implicitSystem;
    system.clear();
    for (const Body& body : world.bodies) { // Unknown i is the velocity of body i.
        if (!isImplicit(body)) {
            system.addHeld();
            continue;
        }
        const int i = system.addUnknown(body.mass * (1 + dt * body.drag) * Mat3::Identity(), body.velocity.v);
        system.momentum[i] = body.mass * (body.velocity.v + dt * world.gravity + body.constraintChange.v);
    }
    for (const Spring& spring : world.springs) {
        const Vec3 span = spring.span(world.bodies[spring.a].x, world.bodies[spring.b].x);
        system.addSpring(spring.b, spring.a, span, {spring.stiffness, spring.length, spring.damping}, dt);
    }

    const int products = conjugateGradients(system, tolerance);
    for (std::size_t i = 0; i < world.bodies.size(); ++i) {
        if (Body& body = world.bodies[i]; isImplicit(body)) {
            body.velocity.v = system.velocity[i] - body.constraintChange.v;
            world.lastStep.work.evaluations += 1 + products;
        }
    }
}

/// Notes each body's velocity before contacts and joints act on it, for noteConstraintChanges to compare
/// with. Impacts are over by now. They happen only once, so they say nothing about the next sub-step.
void noteFreeVelocities(World& world, const StepInput& /*input*/)
{
    for (Body& body : world.bodies)
        body.constraintChange = body.velocity;
}

/// Keeps what contacts and joints have added to each body's velocity. Whatever has to look ahead expects the
/// same of the next sub-step: RK4, backward Euler, and particles that take finer steps than the bodies.
void noteConstraintChanges(World& world, const StepInput& /*input*/)
{
    for (Body& body : world.bodies)
        body.constraintChange = {body.velocity.v - body.constraintChange.v,
                                 body.velocity.w - body.constraintChange.w};
}

} // namespace dtlab
