#include "core/engine/particles/pinching.h"

#include "core/engine/particles/coupling.h"

#include <algorithm>

namespace dtlab {
namespace {

/// Finds the contact that each particle of cloth lies on: of those that nearly touch it, the one whose normal
/// points most upwards. A body that can move counts only if it is underneath.
void findSupportContacts(World& world)
{
    constexpr double nearlyTouching = 0.005; // m
    constexpr double minNormalY = 0.3;       // Underneath means a slope of less than about 73 degrees.
    std::ranges::fill(world.supportContacts, -1);
    for (int index = 0; index < std::ssize(world.particleContacts); ++index) {
        const ParticleContact& contact = world.particleContacts[index];
        const int particle = contact.particles[0];
        if (contact.count > 1 || !world.isCloth(particle) || contact.separation > nearlyTouching)
            continue;
        int& best = world.supportContacts[particle];
        const bool canSupport = !world.bodies[contact.body].moves() || contact.normal.y() > minNormalY;
        if (canSupport && (best < 0 || contact.normal.y() > world.particleContacts[best].normal.y()))
            best = index;
    }
}

} // namespace

/// Sequential impulses converge slowly at a large mass ratio. A gram of cloth cannot pass the weight of a box
/// on to the ground in ten iterations, so the box would sink through it.
///
/// So where every particle of a contact is supported from the other side, the cloth counts as pinched. The
/// contact then acts between the two bodies directly, with the cloth as a spacer.
void findPinchedCloth(World& world, const StepInput& /*input*/)
{
    constexpr double maxCosine = -0.5; // Two normals oppose each other from 120 degrees on.
    if (world.particleContacts.size() < 2)
        return;
    findSupportContacts(world);
    for (ParticleContact& contact : world.particleContacts) {
        if (!world.isCloth(contact.particles[0]) || !affectsBody(world, contact))
            continue;
        int backBody = -1;
        double backSeparation = 0;
        for (int k = 0; k < contact.count; ++k) {
            const int index = world.supportContacts[contact.particles[k]];
            const ParticleContact* support = index < 0 ? nullptr : &world.particleContacts[index];
            if (!support || support->body == contact.body ||
                support->normal.dot(contact.normal) > maxCosine) {
                backBody = -1;
                break;
            }
            backBody = support->body;
            backSeparation += contact.weights[k] * support->separation;
        }
        if (backBody >= 0) {
            contact.backBody = backBody;
            contact.backArm = world.bodies[contact.body].x + contact.arm - world.bodies[backBody].x;
            contact.separation += backSeparation;
        }
    }
}

} // namespace dtlab
