#include "core/engine/particles/touching.h"

#include "core/engine/collision/broad_phase.h"
#include "core/engine/contact/prepare.h"

#include <algorithm>

namespace dtlab {
namespace {

/// One lattice against one body. Bodies have not moved yet in this sub-step, so the lattice too is taken
/// where it started, at xPrev.
class LatticeAgainstBody {
public:
    LatticeAgainstBody(World& world, const Lattice& lattice, int body, double reach)
        : world_(world), lattice_(lattice), index_(body), body_(world.bodies[body]), reach_(reach)
    {
    }

    void find()
    {
        if (!findParticles() || body_.shape == Shape::Ground)
            return;
        for (const auto& [a, b] : lattice_.edges)
            if (isNear(a) && isNear(b))
                findOnEdge(a, b);
        for (const Triangle& triangle : lattice_.triangles)
            if (isNear(triangle[0]) && isNear(triangle[1]))
                findOnTriangle(triangle);
    }

private:
    /// Returns whether any is near enough for its edges and triangles to matter.
    bool findParticles()
    {
        const double slack = reach_ + 2 * lattice_.longestEdge;
        const Vec3 low = body_.low.array() - slack;
        const Vec3 high = body_.high.array() + slack;
        bool anyNear = false;
        for (int i = lattice_.first; i < lattice_.first + lattice_.size; ++i) {
            Surface& surface = world_.particleSurfaces[i];
            if (body_.shape != Shape::Ground &&
                (at(i).array() < low.array() || at(i).array() > high.array()).any()) {
                surface.distance = slack;
                continue;
            }
            surface = surfaceNear(body_, at(i));
            anyNear = anyNear || isNear(i);
            if (surface.distance < reach_)
                add({.particles = {i}}, surface);
        }
        return anyNear;
    }

    /// The distance to a convex body has one minimum along an edge. If it falls away from both ends,
    /// that minimum is between them, and bisection finds it.
    void findOnEdge(int a, int b)
    {
        const Vec3 along = at(b) - at(a);
        const Surface& atA = world_.particleSurfaces[a];
        const Surface& atB = world_.particleSurfaces[b];
        const double slopeA = atA.normal.dot(along);
        const double slopeB = atB.normal.dot(along);
        if (slopeA >= 0 || slopeB <= 0)
            return;
        // The tangents at the two ends cross below the minimum.
        if (atA.distance + slopeA * (atB.distance - slopeB - atA.distance) / (slopeA - slopeB) >= reach_)
            return;

        double share = 0.5;
        Surface surface = surfaceNear(body_, at(a) + share * along);
        for (int halving = 2; halving <= 8; ++halving) {
            share += (surface.normal.dot(along) < 0 ? 1.0 : -1.0) / (1 << halving);
            surface = surfaceNear(body_, at(a) + share * along);
        }
        surface.normal =
            (surface.normal - surface.normal.dot(along) / along.squaredNorm() * along).normalized();
        if (surface.distance < reach_)
            add({.count = 2, .particles = {a, b}, .weights = {1 - share, share}}, surface);
    }

    /// Only a box's corner, or the round of a sphere, can be nearest to the inside of a triangle.
    void findOnTriangle(const Triangle& triangle)
    {
        if (body_.shape == Shape::Sphere) {
            findFoot(triangle, body_.x);
            return;
        }
        const Vec3 local = body_.toLocal(at(triangle[0]));
        const double range = reach_ + 1.5 * lattice_.longestEdge;
        if ((local.cwiseAbs() - body_.halfSize).squaredNorm() > range * range)
            return;
        for (int corner = 0; corner < 8; ++corner) {
            const Vec3 signs((corner & 1) * 2 - 1, (corner & 2) - 1, (corner & 4) / 2.0 - 1);
            if (const Vec3 tip = signs.cwiseProduct(body_.halfSize);
                (tip - local).squaredNorm() <= range * range)
                findFoot(triangle, body_.toWorld(tip));
        }
    }

    void findFoot(const Triangle& triangle, const Vec3& tip)
    {
        const Vec3 u = at(triangle[1]) - at(triangle[0]);
        const Vec3 w = at(triangle[2]) - at(triangle[0]);
        const Vec3 offset = tip - at(triangle[0]);
        const Vec3 normal = u.cross(w);
        const double alongU = offset.cross(w).dot(normal) / normal.squaredNorm();
        const double alongW = u.cross(offset).dot(normal) / normal.squaredNorm();
        const bool inside = alongU > 0 && alongW > 0 && alongU + alongW < 1;
        if (!inside)
            return;
        if (const Surface surface = surfaceNear(body_, at(triangle[0]) + alongU * u + alongW * w);
            surface.distance < reach_)
            add({.count = 3, .particles = triangle, .weights = {1 - alongU - alongW, alongU, alongW}},
                surface);
    }

    void add(ParticleContact contact, const Surface& surface)
    {
        contact.body = index_;
        contact.normal = surface.normal;
        contact.arm = contact.blend(world_.particles, &Particle::xPrev) - body_.x;
        contact.gap =
            surface.distance - (body_.shape == Shape::Ground ? lattice_.clearance : lattice_.radius);
        contact.friction = frictionBetween(world_, lattice_.friction, body_.friction);
        world_.particleContacts.push(contact);
    }

    const Vec3& at(int particle) const { return world_.particles[particle].xPrev; }
    bool isNear(int particle) const
    {
        return world_.particleSurfaces[particle].distance < reach_ + 1.5 * lattice_.longestEdge;
    }

    World& world_;
    const Lattice& lattice_;
    int index_;
    const Body& body_;
    double reach_; ///< Anything further from the surface than this cannot touch it in this sub-step.
};

void findContactsOf(World& world, const Lattice& lattice, double dt)
{
    Eigen::AlignedBox3d bounds;
    double fastest = 0;
    for (const Particle& particle : world.particlesOf(lattice)) {
        bounds.extend(particle.xPrev);
        fastest = std::max(fastest, particle.v.squaredNorm());
    }
    const double reach = lattice.radius + lattice.margin + std::sqrt(fastest) * dt;

    for (int index = 0; index < std::ssize(world.presentBodies()); ++index) {
        const Body& body = world.bodies[index];
        if (bounds.exteriorDistance(Eigen::AlignedBox3d(body.low, body.high)) < reach)
            LatticeAgainstBody(world, lattice, index, reach + travel(body, dt)).find();
    }
    if (world.settings.ground && bounds.min().y() < reach)
        LatticeAgainstBody(world, lattice, world.groundIndex(), reach).find();
}

} // namespace

void findParticleContacts(World& world, const StepInput& input)
{
    world.particleContacts.clear();
    if (!world.settings.collisions || (!world.settings.ground && world.presentBodies().empty()))
        return;
    for (const Cloth& cloth : world.cloths)
        findContactsOf(world, cloth, input.dt);
    for (const SoftBody& soft : world.softBodies)
        findContactsOf(world, soft, input.dt);
}

} // namespace dtlab
