#pragma once

#include "core/engine/stage.h"

// Particles and bodies keep their own integrators. They are coupled through velocities: by one impulse,
// equal and opposite, at each contact point.

namespace dtlab {

/// Whether the contact acts on its particles. With static cloth, only those with fixed bodies do.
inline bool affectsParticles(const World& world, const ParticleContact& contact)
{
    return world.settings.coupling != Coupling::StaticCloth || world.bodies[contact.body].fixed ||
           contact.isKnot;
}

/// Whether it acts on its body. With one-way coupling, only a knot does.
inline bool affectsBody(const World& world, const ParticleContact& contact)
{
    return (world.settings.coupling != Coupling::OneWay || contact.isKnot) &&
           world.bodies[contact.body].moves();
}

void computeParticleMasses(World& world, const StepInput& input);
void addParticleBias(World& world, const StepInput& input);
void solveParticleContacts(World& world, const StepInput& input);
void solveClothPenetration(World& world, const StepInput& input);

} // namespace dtlab
