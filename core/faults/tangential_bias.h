#pragma once

#include "core/engine/contact/constraint.h"
#include "core/engine/contact/solver.h"
#include "core/faults/fault.h"

namespace dtlab {

/// WRONG ON PURPOSE. Compare with solveManifolds. A friction row is a normal row with another direction, and
/// here it was copied with the Baumgarte bias still in it. So along both tangents, friction aims for
///
///     beta max(depth - slop, 0) / dt
///
/// where it should aim for no sliding. Within the slop that is zero, so the mistake does not show.
inline void solveManifoldsWithBiasedFriction(World& world, const StepInput& input)
{
    for (Manifold& manifold : inTurn(world.manifolds, input.observer)) {
        const double bias = baumgarteBias(manifold.closestPoint().separation, world.settings.bias, input.dt);
        const Vec3 tangent = manifold.normal.unitOrthogonal();
        ContactConstraint constraint(world, manifold);
        solveFriction(constraint, bias * tangent + bias * manifold.normal.cross(tangent)); // should be zero
        solveNormal(constraint, manifold.biasVelocity, manifold.normalImpulse);
    }
    world.lastStep.work.solves += std::ssize(world.manifolds);
}

inline Fault tangentialBiasFault()
{
    return {
        .id = "tangential-bias",
        .name = phrase("Bias along the tangent"),
        .symptom =
            phrase("A body slides sideways while its penetration is removed, always in the same direction."),
        .cause = phrase(
            "The friction constraints were copied from the normal constraint, including its bias. While the penetration exceeds the slop (the depth that is allowed), friction drives the body along the surface. A resting box is not that deep, so it stays still."),
        .cure = phrase("Apply bias along the normal only. Friction’s target speed is zero."),
        .edits = {replace(STAGE(solveManifolds), STAGE(solveManifoldsWithBiasedFriction))},
    };
}

} // namespace dtlab
