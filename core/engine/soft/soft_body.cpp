#include "core/engine/soft/soft_body.h"

namespace dtlab {

SoftSystem::SoftSystem(const std::vector<SoftBody>& softBodies, std::size_t bodies, std::size_t maxContacts)
    : contacts(maxContacts), unknownOfBody(bodies)
{
    std::size_t maxUnknowns = 2 * bodies; // A v and a w for each.
    std::size_t links = 0;
    for (const SoftBody& soft : softBodies) {
        maxUnknowns += soft.size;
        links += soft.links.size();
    }
    springs = Buffer<Spring>(links);
    mass = diagonal = preconditioner = std::vector<Mat3>(maxUnknowns, Mat3::Zero());
    inverseMass.resize(maxUnknowns);
    momentum = initialVelocity = velocity = lastChange = residual = preconditionedResidual = direction =
        product = Vectors(maxUnknowns, Vec3::Zero());
}

} // namespace dtlab
