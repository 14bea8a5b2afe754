#include "core/engine/particles/pinching.h"

#include "core/engine/particles/coupling.h"

#include <algorithm>

namespace dtlab {
namespace {

/// Of the bodies that a particle nearly touches, the one most underneath it.
void findBackings(World& world)
{
    constexpr double nearly = 0.005; // m
    std::ranges::fill(world.backings, -1);
    for (int index = 0; index < std::ssize(world.particleContacts); ++index) {
        const ParticleContact& contact = world.particleContacts[index];
        const int particle = contact.particles[0];
        if (contact.count > 1 || !world.isCloth(particle) || contact.gap > nearly)
            continue;
        int& backing = world.backings[particle];
        const bool isFirm = !world.bodies[contact.body].moves() || contact.normal.y() > 0.3;
        if (isFirm && (backing < 0 || contact.normal.y() > world.particleContacts[backing].normal.y()))
            backing = index;
    }
}

} // namespace

void findPinches(World& world, const StepInput& /*input*/)
{
    if (world.particleContacts.size() < 2)
        return;
    findBackings(world);
    for (ParticleContact& contact : world.particleContacts) {
        if (!world.isCloth(contact.particles[0]) || !pushesBody(world, world.bodies[contact.body]))
            continue;
        int behind = -1;
        double gapBehind = 0;
        for (int k = 0; k < contact.count; ++k) {
            const int index = world.backings[contact.particles[k]];
            const ParticleContact& backing = index < 0 ? contact : world.particleContacts[index];
            if (backing.body == contact.body || backing.normal.dot(contact.normal) > -0.5) {
                behind = -1;
                break;
            }
            behind = backing.body;
            gapBehind += contact.weights[k] * backing.gap;
        }
        if (behind >= 0) {
            contact.behind = behind;
            contact.behindArm = world.bodies[contact.body].x + contact.arm - world.bodies[behind].x;
            contact.gap += gapBehind;
        }
    }
}

} // namespace dtlab
