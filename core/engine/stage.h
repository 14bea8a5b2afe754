#pragma once

#include "core/engine/world.h"

#include <string_view>
#include <vector>

namespace dtlab {

struct Pipeline;

struct StepInput {
    double dt; ///< Of the step or the sub-step that the stage belongs to.
    const Pipeline& pipeline;
};

/// One part of a step: a name and a function.
struct Stage {
    std::string_view name;
    void (*run)(World&, const StepInput&);
};

#define STAGE(function) (::dtlab::Stage{#function, function})

using Stages = std::vector<Stage>;

/// The engine, as data.
struct Pipeline {
    Stages step;
    Stages substep;
};

} // namespace dtlab
