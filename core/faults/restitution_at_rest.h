#pragma once

#include "core/engine/contact/impacts.h"
#include "core/faults/fault.h"

namespace dtlab {

/// WRONG ON PURPOSE. Compare with resolveImpacts. There is no threshold, and the g dt that gravity has
/// just added counts as approach. So a resting contact bounces in every sub-step.
inline void resolveImpactsAtAnySpeed(World& world, const StepInput& input)
{
    resolveImpactsBy({.threshold = 0, .forceTime = 0}, world, input); // should be the setting, and input.dt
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
            "Bounce only above a threshold, such as 0.2 m/s, and leave out the speed that gravity has just added."),
        .edits = {replace(STAGE(resolveImpacts), STAGE(resolveImpactsAtAnySpeed))},
    };
}

} // namespace dtlab
