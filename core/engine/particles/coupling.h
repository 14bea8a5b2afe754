#pragma once

#include "core/engine/stage.h"

// Particles and bodies keep their own integrators. They are coupled through velocities: by one impulse,
// equal and opposite, at each contact point.

namespace dtlab {

/// Whether contacts with this body act on particles. With static cloth, only fixed bodies do.
inline bool affectsParticles(const World& world, const Body& body)
{
    return world.settings.coupling != Coupling::StaticCloth || body.fixed;
}

/// Whether contacts with particles act on this body. With one-way coupling they never do.
inline bool affectsBody(const World& world, const Body& body)
{
    return world.settings.coupling != Coupling::OneWay && body.moves();
}

void computeParticleMasses(World& world, const StepInput& input);
void addParticleBias(World& world, const StepInput& input);
void solveParticleContacts(World& world, const StepInput& input);
void solveClothPenetration(World& world, const StepInput& input);

} // namespace dtlab
