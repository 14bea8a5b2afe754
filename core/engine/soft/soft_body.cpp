#include "core/engine/soft/soft_body.h"

namespace dtlab {

SoftSystem::SoftSystem(const std::vector<SoftBody>& softBodies, std::size_t bodies, std::size_t mostContacts)
    : contacts(mostContacts), unknownOfBody(bodies)
{
    std::size_t mostUnknowns = 2 * bodies;
    std::size_t links = 0;
    for (const SoftBody& soft : softBodies) {
        mostUnknowns += soft.size;
        links += soft.links.size();
    }
    springs = Buffer<Spring>(links);
    mass = stiffness = preconditioner = std::vector<Mat3>(mostUnknowns, Mat3::Zero());
    lightness.resize(mostUnknowns);
    momentum = start = velocity = lastChange = residual = scaledResidual = direction = product =
        Vectors(mostUnknowns, Vec3::Zero());
}

} // namespace dtlab
