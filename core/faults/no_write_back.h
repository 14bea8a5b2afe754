#pragma once

#include "core/engine/cloth/verlet.h"
#include "core/faults/fault.h"

namespace dtlab {

inline Fault noWriteBackFault()
{
    return {
        .id = "no-write-back",
        .name = phrase("No write-back"),
        .symptom = phrase("Cloth passes through everything, yet shoves what it meets."),
        .cause = phrase(
            "Contacts correct a velocity that was only derived from the cloth’s positions. It never reaches them, so the impulse is lost."),
        .cure = phrase(
            "After the solve, move the particle by its corrected velocity, and set x_prev = x − v·Δt."),
        .edits = {drop(CLOTH_STAGE(writeBackClothHistory))},
    };
}

} // namespace dtlab
