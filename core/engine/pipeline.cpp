#include "core/engine/pipeline.h"

#include "core/engine/cloth/coupling.h"
#include "core/engine/cloth/motion.h"
#include "core/engine/cloth/touching.h"
#include "core/engine/collision/broad_phase.h"
#include "core/engine/collision/narrow_phase.h"
#include "core/engine/contact/prepare.h"
#include "core/engine/contact/solver.h"
#include "core/engine/rigid/motion.h"
#include "core/engine/rigid/sleep.h"

namespace dtlab {
namespace {

void runSubsteps(World& world, const StepInput& input)
{
    const StepInput substep{input.dt / world.substeps, input.pipeline};
    for (int i = 0; i < world.substeps; ++i) {
        for (const Stage& stage : input.pipeline.substep)
            stage.run(world, substep);
        world.time += substep.dt;
    }
}

/// Sequential impulses: each contact corrects the velocities as if it were alone, and repeating
/// that spreads the corrections through a stack. Cloth takes its turn in the same passes, so a
/// box between cloth and ground feels both.
void solveContacts(World& world, const StepInput& /*input*/)
{
    for (int pass = 0; pass < world.settings.iterations; ++pass) {
        relaxManifolds(world);
        relaxClothContacts(world);
    }
}

} // namespace

/// The order is the algorithm: forces change velocities, contacts correct them,
/// and only the corrected velocities may move a body.
Pipeline standardPipeline()
{
    // clang-format off
    return {
        .step = {STAGE(runSubsteps), STAGE(sleepQuietIslands)},
        .substep = {
            // Cloth leads with positions; contacts need its velocities.
            STAGE(rescaleClothHistory), STAGE(blowWind), STAGE(predictCloth), STAGE(projectCloth),
            STAGE(deriveClothVelocities),
            // Bodies lead with velocities.
            STAGE(integrateVelocities), STAGE(precess),
            // Find what touches.
            STAGE(findPairs), STAGE(findClothContacts), STAGE(wakeTouchedIslands), STAGE(openManifolds),
            STAGE(chooseAxes), STAGE(clipFaces), STAGE(namePoints), STAGE(recallImpulses),
            // Decide how fast it should part.
            STAGE(weighManifolds), STAGE(weighClothContacts), STAGE(addBias),
            // Correct the velocities.
            STAGE(warmStart), STAGE(solveContacts), STAGE(bounce), STAGE(pushOut), STAGE(pushClothOut),
            // Commit them.
            STAGE(writeBackClothHistory), STAGE(integratePositions),
        },
    };
    // clang-format on
}

void step(World& world, const Pipeline& pipeline, double dt)
{
    for (const Stage& stage : pipeline.step)
        stage.run(world, {dt, pipeline});
    ++world.steps;
}

} // namespace dtlab
