#pragma once

#include "core/engine/loops.h"
#include "core/faults/fault.h"

namespace dtlab {

/// WRONG ON PURPOSE. Compare with takeFixedSteps. Each frame takes one step, as long as the frame was. So
/// the motion depends on the frame rate, and a late frame is a long, unstable step.
inline void stepByFrameTime(World& world, const StepInput& input)
{
    if (input.frame.elapsed > 0)
        takeStep(world, input.withDt(input.frame.elapsed));
}

inline Fault variableStepFault()
{
    return {
        .id = "variable-step",
        .name = phrase("Variable step"),
        .symptom = phrase(
            "Whatever swings or is still settling lurches when a frame is late, and no two runs agree."),
        .cause = phrase(
            "The step is as long as the frame was. A long step is a less stable one: it kicks springs, and unsupported weight sinks with its square."),
        .cure = phrase("Fix the step. Add each frame’s time to an account, and spend it in whole steps."),
        .edits = {replace(STAGE(takeFixedSteps), STAGE(stepByFrameTime))},
    };
}

} // namespace dtlab
