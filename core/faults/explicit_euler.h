#pragma once

#include "core/engine/rigid/motion.h"
#include "core/faults/fault.h"

namespace dtlab {

inline Fault explicitEulerFault()
{
    return {
        .id = "explicit-euler",
        .name = phrase("Explicit Euler"),
        .symptom = phrase("A spring swings wider and wider, with nothing to feed it."),
        .cause = phrase(
            "Positions move before velocities have changed, so they move by the old velocity. That is forward Euler, which adds energy in every step."),
        .cure = phrase("Change the velocity first, and move by the new one."),
        .edits = {moveBefore(STAGE(integratePositions), STAGE(integrateVelocities))},
    };
}

} // namespace dtlab
