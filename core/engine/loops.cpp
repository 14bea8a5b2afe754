#include "core/engine/loops.h"

#include "core/engine/contact/solver.h"
#include "core/engine/particles/coupling.h"

#include <algorithm>

namespace dtlab {

/// Time that is too little for a step waits for the next frame. After a very long frame, some is
/// given up: catching up would make the next frame longer still, in a "spiral of death".
void takeFixedSteps(World& world, const StepInput& input)
{
    constexpr int mostSteps = 30;
    world.timeOwed = std::min(world.timeOwed + input.frame.elapsed, mostSteps * input.dt);
    while (world.timeOwed > (1 - 1e-6) * input.dt) {
        takeStep(world, input);
        world.timeOwed -= input.dt;
    }
}

void takeStep(World& world, const StepInput& input)
{
    world.lastStep = {.dt = input.dt};
    runStages(input.pipeline.step, world, input);
    ++world.steps;
}

void takeSubsteps(World& world, const StepInput& input)
{
    const StepInput substep = input.lasting(input.dt / world.substeps);
    for (int i = 0; i < world.substeps; ++i) {
        runStages(input.pipeline.substep, world, substep);
        world.time += substep.dt;
        ++world.substepsTaken;
    }
}

/// Sequential impulses: each contact corrects the velocities as if it were alone, and repeating
/// that spreads the corrections through a stack. Particles take their turn in the same passes, so a
/// box between cloth and ground feels both.
void solveContacts(World& world, const StepInput& /*input*/)
{
    for (int pass = 0; pass < world.settings.iterations; ++pass) {
        relaxManifolds(world);
        relaxParticleContacts(world);
    }
}

} // namespace dtlab
