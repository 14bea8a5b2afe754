#pragma once

#include "core/engine/world.h"

namespace dtlab {

struct Measurements {
    double kinetic = 0;
    double potential = 0;   ///< Of height above y = 0, and of stretched springs and cloth.
    double penetration = 0; ///< The deepest overlap, in metres.
    double stretch = 0;     ///< The most that any thread of cloth exceeds its length, as a share.
    int contacts = 0;       ///< Points that pushed in the last sub-step.
    int awake = 0;          ///< Bodies that are neither fixed nor asleep.

    double energy() const { return kinetic + potential; }
};

Measurements measure(const World& world);

/// The height of an object's centre of mass, and how fast it rises. Objects are numbered as in Scene.
std::array<double, 2> verticalMotion(const World& world, int object);

} // namespace dtlab
