#pragma once

#include "core/engine/contact/prepare.h"
#include "core/engine/rigid/motion.h"
#include "core/faults/fault.h"

#include <Eigen/LU>

namespace dtlab {

/// WRONG ON PURPOSE. Compare with integrateVelocities. This is linearised backward Euler, which takes the
/// force at the end of the step. With the stiffness matrix K = -dF/dx of the body's springs:
///
///     (m + dt^2 K) v_new = m v + dt F
///
/// Nobody asked for damping, but a swing of frequency omega keeps only 1 / (1 + omega^2 dt^2) of its energy
/// in each step. Gravity has no K, so a fall is not slowed, and neither is a body that the bias has thrown.
inline void integrateVelocitiesImplicitly(World& world, const StepInput& input)
{
    const double dt = input.dt;
    for (int index = 0; index < std::ssize(world.bodies); ++index) {
        Body& body = world.bodies[index];
        if (!body.moves())
            continue;
        Mat3 matrix = body.mass * Mat3::Identity();
        for (const SpringSpec& spring : world.springs) {
            if (spring.body != index)
                continue;
            // As for the springs of a soft body, in addSpring.
            const Vec3 d = body.x - spring.anchor;
            const Mat3 along = d.normalized() * d.normalized().transpose();
            const double across = d.norm() > spring.length ? 1 - spring.length / d.norm() : 0;
            matrix += dt * dt * spring.stiffness * (along + across * (Mat3::Identity() - along));
        }
        body.velocity.v = matrix.inverse() * (body.mass * body.velocity.v + dt * body.force);
    }
}

/// WRONG ON PURPOSE. Compare with addBias. This ignores the settings, and gives every contact one large
/// Baumgarte bias on its real velocity.
inline void addGlobalBias(World& world, const StepInput& input)
{
    constexpr double beta = 0.6; // Three times the usual.
    for (Manifold& manifold : world.manifolds)
        setBiasVelocities(manifold, PushOut::Baumgarte, beta, input.dt);
}

inline Fault implicitWithBiasFault()
{
    return {
        .id = "implicit-with-bias",
        .name = phrase("Implicit step with a large bias"),
        .symptom = phrase("Springs die away as if in syrup, and yet overlaps still shoot things apart."),
        .cause = phrase(
            "A large bias made the bodies pop, so they were given backward Euler to calm them. Its numerical damping drains every spring. It does nothing to a fall, or to a velocity that the bias hands out."),
        .cure = phrase(
            "Step rigid bodies with semi-implicit Euler, and lower the bias. Give soft bodies a bias of their own."),
        .edits = {replace(STAGE(integrateVelocities), STAGE(integrateVelocitiesImplicitly)),
                  replace(STAGE(addBias), STAGE(addGlobalBias))},
    };
}

} // namespace dtlab
