#pragma once

#include "core/engine/collision/broad_phase.h"
#include "core/engine/contact/prepare.h"
#include "core/faults/fault.h"

#include <algorithm>

namespace dtlab {

/// WRONG ON PURPOSE. A penalty method: each point within the contact margin compresses a spring.
///
///     impulse = dt k (margin - separation) n
///
/// Either this or the impulse solver would work alone. Together they hold the body up twice, and the solver
/// cannot pull to take the excess back.
inline void addPenaltySprings(World& world, const StepInput& input)
{
    constexpr double stiffnessPerMass = 3000; // 1/s^2
    for (const Manifold& manifold : world.manifolds) {
        Body& a = world.bodies[manifold.a];
        Body& b = world.bodies[manifold.b];
        const double stiffness = stiffnessPerMass / (a.inverseMass + b.inverseMass) / manifold.count;
        for (const ContactPoint& point : manifold.points()) {
            const Vec3 impulse =
                input.dt * stiffness * std::max(contactMargin - point.separation, 0.0) * manifold.normal;
            a.applyImpulse(a.velocity, -impulse, (point.position - a.x).cross(-impulse));
            b.applyImpulse(b.velocity, impulse, (point.position - b.x).cross(impulse));
        }
    }
}

inline Fault twoContactModelsFault()
{
    return {
        .id = "two-contact-models",
        .name = phrase("Two contact models"),
        .symptom = phrase("Boxes hop and hover, and never come to rest."),
        .cause = phrase(
            "A penalty spring pushes on contacts that the impulse solver already holds. The solver cannot pull, so it cannot take the extra push back."),
        .cure = phrase("Choose one contact model for each body, and remove the other."),
        .edits = {insertAfter(STAGE(computeEffectiveMasses), STAGE(addPenaltySprings))},
    };
}

} // namespace dtlab
