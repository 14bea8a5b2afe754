#pragma once

#include "core/engine/collision/narrow_phase.h"
#include "core/faults/fault.h"

namespace dtlab {

/// WRONG ON PURPOSE. Compare with findSeparatingAxes. With no tolerance, round-off decides between axes
/// that tie, and may decide differently in every sub-step.
inline void findAxesWithoutTolerance(World& world, const StepInput& /*input*/)
{
    for (Manifold& manifold : world.manifolds)
        findSeparatingAxis(world, {.face = 0, .edge = 0}, manifold);
}

inline Fault normalJumpsFault()
{
    return {
        .id = "normal-jumps",
        .name = phrase("Jumping normals"),
        .symptom = phrase(
            "Contacts jump about between boxes that are turned against each other, and the stack rocks."),
        .cause = phrase(
            "Several separating axes tie, and round-off picks the winner anew in each step. When a pair of edges wins, four points of support become one."),
        .cure = phrase("Make a rival axis win by a clear lead before it takes over."),
        .edits = {replace(STAGE(findSeparatingAxes), STAGE(findAxesWithoutTolerance))},
    };
}

} // namespace dtlab
