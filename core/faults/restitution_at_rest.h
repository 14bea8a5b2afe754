#pragma once

#include "core/engine/contact/solver.h"
#include "core/faults/fault.h"

namespace dtlab {

/// WRONG ON PURPOSE. Compare with applyRestitution. There is no threshold, and the g dt that gravity has
/// just added counts as approach. So a resting contact bounces in every sub-step.
inline void applyRestitutionAtAnySpeed(World& world, const StepInput& /*input*/)
{
    applyRestitutionAbove(0, 0, world); // should be (restitutionThreshold, input.dt, world)
}

inline Fault restitutionAtRestFault()
{
    return {
        .id = "restitution-at-rest",
        .name = phrase("Restitution at rest"),
        .symptom = phrase("Bouncy things buzz on the ground for ever."),
        .cause = phrase(
            "Gravity closes a resting contact at g·Δt in every step, and that is taken for an impact and bounced."),
        .cure = phrase(
            "Bounce only above a threshold, such as 1 m/s, and leave out the speed that gravity has just added."),
        .edits = {replace(STAGE(applyRestitution), STAGE(applyRestitutionAtAnySpeed))},
    };
}

} // namespace dtlab
