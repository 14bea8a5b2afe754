#pragma once

#include "core/engine/input/script.h"
#include "core/engine/world.h"

#include <string_view>
#include <vector>

namespace dtlab {

struct Pipeline;

struct StepInput {
    double dt; ///< Of the step or the sub-step that the stage belongs to.
    const Frame& frame;
    const Pipeline& pipeline;

    StepInput lasting(double length) const { return {length, frame, pipeline}; }
};

/// One part of a step: a name and a function.
struct Stage {
    std::string_view name;
    void (*run)(World&, const StepInput&) = nullptr;
};

#define STAGE(function) (::dtlab::Stage{#function, function})

using Stages = std::vector<Stage>;

/// The engine, as data. A frame takes steps, and a step takes sub-steps.
struct Pipeline {
    Stages frame;
    Stages step;
    Stages substep;
};

inline void runStages(const Stages& stages, World& world, const StepInput& input)
{
    for (const Stage& stage : stages)
        stage.run(world, input);
}

} // namespace dtlab
