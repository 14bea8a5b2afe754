#pragma once

#include "core/engine/stage.h"

// A speculative contact is a plane that a body may not cross. The plane goes on for ever, but the obstacle
// does not, so a body that would have missed the obstacle can be stopped by it: a ghost collision. Looking
// along the body's path finds the plane that it really meets, or one that it passes.

namespace dtlab {

/// A sphere on its way towards a body.
struct SweptSphere {
    Vec3 centre;
    double radius = 0;
    Vec3 velocity;          ///< Relative to the body.
    double ignoredStep = 0; ///< An edge that reaches no further into its path than this is passed over.
};

/// A plane that touches a body, and that a moving sphere is clear of for longest.
struct SweptPlane {
    double time = 0;     ///< When the sphere is nearest to the body: on touching it, or in passing.
    double distance = 0; ///< From the sphere's centre to the plane, now.
    Vec3 normal = Vec3::UnitY();
};

SweptPlane sweepSphere(const Body& body, const SweptSphere& sphere, double dt);
double ignoredStep(const Body& a, const Body& b);

void sweepBoxes(World& world, const StepInput& input);

} // namespace dtlab
