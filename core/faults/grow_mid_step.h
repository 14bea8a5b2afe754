#pragma once

#include "core/engine/collision/broad_phase.h"
#include "core/faults/fault.h"

namespace dtlab {

/// WRONG ON PURPOSE. When findPairs overflows its buffer, this allocates larger ones in mid-step, and loses
/// the accumulated impulses that were in the old. The correct engine drops what does not fit, and counts it.
inline void findPairsAndGrow(World& world, const StepInput& input)
{
    constexpr std::size_t firstCapacity = 4; // Nobody worked out how much would be needed.
    constexpr std::size_t maxCapacity = 100'000;
    const auto reallocate = [&](std::size_t capacity) {
        world.pairs = Buffer<std::array<int, 2>>(capacity);
        world.manifolds = world.oldManifolds = Buffer<Manifold>(capacity);
    };
    if (world.substepsTaken == 0)
        reallocate(firstCapacity);
    for (findPairs(world, input); world.pairs.dropped() > 0 && world.pairs.capacity() < maxCapacity;
         findPairs(world, input))
        reallocate(world.pairs.capacity() * 3 / 2);
}

inline Fault growMidStepFault()
{
    return {
        .id = "grow-mid-step",
        .name = phrase("Growth in mid-step"),
        .symptom = phrase("When the scene gets busy there is a hitch, and stacks far away flinch."),
        .cause = phrase(
            "The contact buffers start small, and a full one is replaced inside the step. That allocates, and the impulses kept in the old one are lost."),
        .cure = phrase(
            "Size every buffer when the scene loads. On overflow, log it and carry on with what fits."),
        .edits = {replace(STAGE(findPairs), STAGE(findPairsAndGrow))},
    };
}

} // namespace dtlab
