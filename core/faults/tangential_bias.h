#pragma once

#include "core/engine/contact/prepare.h"
#include "core/engine/contact/solver.h"
#include "core/faults/fault.h"

#include <algorithm>

namespace dtlab {

/// WRONG ON PURPOSE. Compare with addBias. The bias beta depth / dt belongs along the normal, and this
/// applies it along a tangent too. It goes to the push velocity, which friction does not see.
inline void pushAlongTangent(World& world, const StepInput& input)
{
    for (const Manifold& manifold : world.manifolds) {
        const double depth = std::max(contactSlop - manifold.allPoints[0].separation, 0.0);
        const Vec3 bias = world.settings.bias * depth / input.dt * manifold.normal.unitOrthogonal();
        Body& a = world.bodies[manifold.a];
        Body& b = world.bodies[manifold.b];
        const Vec3 impulse = bias / (a.inverseMass + b.inverseMass);
        a.applyImpulse(a.pushVelocity, -impulse, Vec3::Zero());
        b.applyImpulse(b.pushVelocity, impulse, Vec3::Zero());
    }
}

inline Fault tangentialBiasFault()
{
    return {
        .id = "tangential-bias",
        .name = phrase("Bias along the tangent"),
        .symptom = phrase("Boxes creep, on a slope and even on level ground."),
        .cause = phrase(
            "The position bias is added to the friction rows as well as to the normal one. It moves the body along the surface, and friction cannot see it."),
        .cure = phrase("Apply bias along the normal only. Friction’s target speed is zero."),
        .edits = {insertAfter(STAGE(solvePenetration), STAGE(pushAlongTangent))},
    };
}

} // namespace dtlab
