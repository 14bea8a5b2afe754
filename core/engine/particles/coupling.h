#pragma once

#include "core/engine/stage.h"

namespace dtlab {

// Particles and bodies keep their own integrators. They meet in velocities: one impulse, equal and
// opposite, at one point.

inline bool pushesParticles(const World& world, const Body& body)
{
    return world.settings.coupling != Coupling::StaticCloth || body.fixed;
}

inline bool pushesBody(const World& world, const Body& body)
{
    return world.settings.coupling != Coupling::OneWay && body.moves();
}

void weighParticleContacts(World& world, const StepInput& input);
/// Decides how fast each contact may close, or must open.
void addParticleBias(World& world, const StepInput& input);
/// One pass of sequential impulses over the contacts between particles and bodies.
void relaxParticleContacts(World& world);
/// Moves cloth out of whatever it overlaps, without giving it speed.
void pushClothOut(World& world, const StepInput& input);

} // namespace dtlab
