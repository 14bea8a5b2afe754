#include "core/engine/pipeline.h"

#include "core/engine/cloth/constraints.h"
#include "core/engine/cloth/self_collision.h"
#include "core/engine/cloth/verlet.h"
#include "core/engine/cloth/wind.h"
#include "core/engine/collision/broad_phase.h"
#include "core/engine/collision/narrow_phase.h"
#include "core/engine/contact/prepare.h"
#include "core/engine/contact/solver.h"
#include "core/engine/input/actions.h"
#include "core/engine/input/grabbing.h"
#include "core/engine/loops.h"
#include "core/engine/particles/coupling.h"
#include "core/engine/particles/pinching.h"
#include "core/engine/particles/touching.h"
#include "core/engine/rigid/motion.h"
#include "core/engine/rigid/sleep.h"
#include "core/engine/soft/backward_euler.h"
#include "core/engine/soft/motion.h"

namespace dtlab {

/// The order is the algorithm: forces change velocities, contacts correct them,
/// and only the corrected velocities may move a body.
Pipeline standardPipeline()
{
    // clang-format off
    return {
        .frame = {STAGE(applyEvents), STAGE(takeFixedSteps)},
        .step = {STAGE(findClothNeighbours), STAGE(takeSubsteps), STAGE(sleepQuietIslands)},
        .substep = {
            STAGE(pullByHand),
            // Cloth leads with positions; contacts need its velocities.
            STAGE(startClothHistory), STAGE(rescaleClothHistory), STAGE(blowWindOnCloth), STAGE(predictCloth),
            STAGE(pullClothSprings), STAGE(projectCloth), STAGE(partClothNeighbours),
            STAGE(deriveClothVelocities),
            // Bodies lead with velocities.
            STAGE(gatherForces), STAGE(integrateVelocities), STAGE(precess), STAGE(accelerateSoftBodies),
            // Find what touches.
            STAGE(findPairs), STAGE(findParticleContacts), STAGE(wakeTouchedIslands), STAGE(findPinches),
            STAGE(openManifolds), STAGE(lookAhead), STAGE(chooseAxes), STAGE(clipFaces), STAGE(namePoints),
            STAGE(recallImpulses),
            // Decide how fast it should part.
            STAGE(weighManifolds), STAGE(weighParticleContacts), STAGE(addBias), STAGE(addParticleBias),
            // Correct the velocities.
            STAGE(solveSoftBodies), STAGE(warmStart), STAGE(solveContacts), STAGE(addUpSupport),
            STAGE(bounce), STAGE(pushOut), STAGE(pushClothOut),
            // Commit them.
            STAGE(writeBackClothHistory), STAGE(moveSoftBodies), STAGE(integratePositions),
        },
    };
    // clang-format on
}

void runFrame(World& world, const Pipeline& pipeline, const Frame& frame)
{
    runStages(pipeline.frame, world, {frame.dt, frame, pipeline});
}

} // namespace dtlab
