#pragma once

#include "core/engine/collision/broad_phase.h"
#include "core/engine/collision/narrow_phase.h"
#include "core/faults/fault.h"

namespace dtlab {

/// WRONG ON PURPOSE. Compare with lookAhead.
inline void lookNoFurtherThanTouch(World& world, const StepInput& /*input*/)
{
    for (Manifold& manifold : world.manifolds)
        manifold.reach = 0;
}

/// WRONG ON PURPOSE. Compare with namePoints: when one point goes, all after it get another's name.
inline void namePointsByOrder(World& world, const StepInput& /*input*/)
{
    for (Manifold& manifold : world.manifolds)
        for (int i = 0; i < manifold.count; ++i)
            manifold.allPoints[i].name = i;
}

inline Fault manifoldFlickerFault()
{
    return {
        .id = "manifold-flicker",
        .name = phrase("Flickering manifold"),
        .symptom = phrase("Contact points blink on and off, and stacks rattle."),
        .cause = phrase(
            "A point exists only while it overlaps, and is known only by its place in a list. The solver parts it, it vanishes with its impulse, and the box falls back."),
        .cure = phrase("Keep points within a margin, and name each by the edges that make it."),
        .edits = {replace(STAGE(lookAhead), STAGE(lookNoFurtherThanTouch)),
                  replace(STAGE(namePoints), STAGE(namePointsByOrder))},
    };
}

} // namespace dtlab
