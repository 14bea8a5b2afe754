#include "core/engine/world.h"

#include "core/base/hash.h"

namespace dtlab {

/// The index in `bodies` of an object, if it is a rigid body.
std::optional<int> World::bodyOf(int object) const
{
    if (object < 0 || object >= objectCount() || latticeOf(object))
        return std::nullopt;
    return object < sceneBodies ? object : object - static_cast<int>(cloths.size() + softBodies.size());
}

int World::objectOfBody(int body) const
{
    if (body == groundIndex())
        return groundObject;
    return body < sceneBodies ? body : body + static_cast<int>(cloths.size() + softBodies.size());
}

int World::objectOfParticle(int particle) const
{
    int object = sceneBodies;
    while (latticeOf(object + 1) && latticeOf(object + 1)->first <= particle)
        ++object;
    return object;
}

/// The cloth, rope or soft body that an object is; null for any other.
const Lattice* World::latticeOf(int object) const
{
    const int index = object - sceneBodies;
    if (index < 0 || index >= std::ssize(cloths) + std::ssize(softBodies))
        return nullptr;
    if (index < std::ssize(cloths))
        return &cloths[index];
    return &softBodies[index - cloths.size()];
}

/// Changes a particle's velocity. Verlet keeps that in x - xPrev, so for cloth xPrev moves the opposite way.
void World::addParticleVelocity(int particle, const Vec3& change)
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
