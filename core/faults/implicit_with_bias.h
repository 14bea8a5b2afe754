#pragma once

#include "core/engine/contact/prepare.h"
#include "core/engine/rigid/motion.h"
#include "core/faults/fault.h"

namespace dtlab {

/// WRONG ON PURPOSE. Compare with integrateVelocities. This is backward Euler on dv/dt = F/m - c v:
///
///     v = (v + dt F / m) / (1 + dt c)
///
/// The damping c is large enough to hide what addGlobalBias does, and it slows every other motion too.
inline void integrateVelocitiesDamped(World& world, const StepInput& input)
{
    constexpr double damping = 6; // 1/s
    for (Body& body : world.bodies) {
        if (!body.moves())
            continue;
        body.velocity.v =
            (body.velocity.v + input.dt * body.inverseMass * body.force) / (1 + input.dt * damping);
        body.velocity.w /= 1 + input.dt * damping;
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
        .name = phrase("Implicit damping with a large bias"),
        .symptom = phrase("Everything moves as if through syrup."),
        .cause = phrase(
            "One large bias made the bodies pop, and implicit damping was added to calm them. It slows every motion, wanted or not."),
        .cure = phrase(
            "Step rigid bodies with semi-implicit Euler and no damping. Give soft bodies a bias of their own."),
        .edits = {replace(STAGE(integrateVelocities), STAGE(integrateVelocitiesDamped)),
                  replace(STAGE(addBias), STAGE(addGlobalBias))},
    };
}

} // namespace dtlab
