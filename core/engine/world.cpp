#include "core/engine/world.h"

#include "core/base/hash.h"

namespace dtlab {

std::optional<int> World::bodyOf(int object) const
{
    if (object < 0 || object >= objectCount() || latticeOf(object))
        return std::nullopt;
    return object < sceneBodies ? object : object - static_cast<int>(cloths.size() + softBodies.size());
}

const Lattice* World::latticeOf(int object) const
{
    const int index = object - sceneBodies;
    if (index < 0 || index >= std::ssize(cloths) + std::ssize(softBodies))
        return nullptr;
    if (index < std::ssize(cloths))
        return &cloths[index];
    return &softBodies[index - cloths.size()];
}

void World::nudge(int particle, const Vec3& change)
{
    Particle& p = particles[particle];
    if (p.inverseMass == 0)
        return;
    p.v += change;
    if (isCloth(particle))
        p.xPrev -= lastSubstep * change;
}

std::size_t World::overflows() const
{
    return pairs.dropped() + manifolds.dropped() + oldManifolds.dropped() + particleContacts.dropped() +
           clothNeighbours.dropped();
}

std::uint64_t World::hash() const
{
    Hash hash;
    for (const Body& body : presentBodies()) {
        for (const Vec3& part : {body.x, Vec3(body.q.vec()), body.velocity.v, body.velocity.w})
            hash.add(part);
        hash.add(body.q.w());
    }
    for (const Particle& particle : particles) {
        hash.add(particle.x);
        hash.add(particle.v);
    }
    return hash.value();
}

} // namespace dtlab
