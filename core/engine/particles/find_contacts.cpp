#include "core/engine/particles/find_contacts.h"

#include "core/engine/collision/broad_phase.h"
#include "core/engine/collision/signed_distance.h"
#include "core/engine/contact/prepare.h"

#include <algorithm>
#include <cmath>

namespace dtlab {
namespace {

/// Whether the shape is an endless plane. That has no bounding box, and the closest point of an edge or a
/// triangle to it is always one of their particles.
bool isPlane(Shape shape)
{
    switch (shape) {
    case Shape::Ground: return true;
    case Shape::Box:
    case Shape::Sphere: break;
    }
    return false;
}

/// The narrow phase of one lattice against one body. Bodies have not moved yet in this sub-step, so the
/// lattice too is taken where it started, at xPrev.
class LatticeCollider {
public:
    LatticeCollider(World& world, const Lattice& lattice, int body, double speculativeDistance, double dt)
        : world_(world),
          lattice_(lattice),
          index_(body),
          body_(world.bodies[body]),
          range_(speculativeDistance),
          dt_(dt)
    {
    }

    void collide()
    {
        if (!collideParticles() || isPlane(body_.shape))
            return;
        for (const auto& [a, b] : lattice_.edges)
            if (isNear(a) && isNear(b))
                collideEdge(a, b);
        for (const Triangle& triangle : lattice_.triangles)
            if (isNear(triangle[0]) && isNear(triangle[1]))
                collideTriangle(triangle);
    }

private:
    /// Also notes each particle's distance. Returns whether any is near enough for its edges to matter.
    bool collideParticles()
    {
        const double outOfRange = range_ + 2 * lattice_.longestEdge; // Safely beyond nearDistance().
        const Vec3 low = body_.boundsMin.array() - outOfRange;
        const Vec3 high = body_.boundsMax.array() + outOfRange;
        bool anyNear = false;
        for (int i = lattice_.first; i < lattice_.first + lattice_.size; ++i) {
            SignedDistance& closest = world_.particleDistances[i];
            if (!isPlane(body_.shape) &&
                (at(i).array() < low.array() || at(i).array() > high.array()).any()) {
                closest.distance = outOfRange;
                continue;
            }
            closest = signedDistance(body_, at(i));
            anyNear = anyNear || isNear(i);
            if (closest.distance < range_)
                addContact({.particles = {i}}, closest);
        }
        return anyNear;
    }

    /// Along an edge a + t (b - a), the distance to a convex body is a convex function of t. If it falls away
    /// from both ends, its minimum lies between them, and bisection on the sign of its slope finds that.
    void collideEdge(int a, int b)
    {
        constexpr int bisections = 8; // They find t to 1/256 of the edge.
        const Vec3 along = at(b) - at(a);
        const SignedDistance& atA = world_.particleDistances[a];
        const SignedDistance& atB = world_.particleDistances[b];
        const double slopeA = atA.normal.dot(along);
        const double slopeB = atB.normal.dot(along);
        if (slopeA >= 0 || slopeB <= 0)
            return;
        // A convex function lies above its tangents, so where those at the two ends cross is a lower bound.
        if (atA.distance + slopeA * (atB.distance - slopeB - atA.distance) / (slopeA - slopeB) >= range_)
            return;

        double t = 0.5;
        SignedDistance closest = signedDistance(body_, at(a) + t * along);
        for (int level = 2; level <= bisections; ++level) {
            t += (closest.normal.dot(along) < 0 ? 1.0 : -1.0) / (1 << level);
            closest = signedDistance(body_, at(a) + t * along);
        }
        // At the exact minimum, the normal is at right angles to the edge.
        closest.normal =
            (closest.normal - closest.normal.dot(along) / along.squaredNorm() * along).normalized();
        if (closest.distance < range_)
            addContact({.count = 2, .particles = {a, b}, .weights = {1 - t, t}}, closest);
    }

    /// The inside of a triangle can be closest only to a corner of a box, or to the centre of a sphere.
    void collideTriangle(const Triangle& triangle)
    {
        switch (body_.shape) {
        case Shape::Box: collideCorners(triangle); break;
        case Shape::Sphere: collideProjection(triangle, body_.x); break;
        case Shape::Ground: break;
        }
    }

    void collideCorners(const Triangle& triangle)
    {
        const Vec3 local = body_.toLocal(at(triangle[0]));
        const double squaredLimit = nearDistance() * nearDistance();
        if ((local.cwiseAbs() - body_.halfSize).squaredNorm() > squaredLimit)
            return; // Even the nearest corner is too far.
        for (int bits = 0; bits < 8; ++bits) {
            const Vec3 signs(bits & 1 ? 1.0 : -1.0, bits & 2 ? 1.0 : -1.0, bits & 4 ? 1.0 : -1.0);
            if (const Vec3 corner = signs.cwiseProduct(body_.halfSize);
                (corner - local).squaredNorm() <= squaredLimit)
                collideProjection(triangle, body_.toWorld(corner));
        }
    }

    /// If a point lies over the triangle, its projection onto it may be a contact.
    void collideProjection(const Triangle& triangle, const Vec3& point)
    {
        const Vec3& a = at(triangle[0]);
        const Vec3& b = at(triangle[1]);
        const Vec3& c = at(triangle[2]);
        const Eigen::Vector2d where = barycentricOf(point, a, b, c);
        const double b1 = where.x();
        const double b2 = where.y();
        const bool inside = b1 > 0 && b2 > 0 && b1 + b2 < 1;
        if (!inside)
            return;
        if (const SignedDistance closest = signedDistance(body_, a + b1 * (b - a) + b2 * (c - a));
            closest.distance < range_)
            addContact({.count = 3, .particles = triangle, .weights = {1 - b1 - b2, b1, b2}}, closest);
    }

    /// Whether the point is sliding towards the edge of a box that stands still, level with one of its faces.
    /// The edge's slanting normal would trip it, as at a seam between two tiles: a ghost collision.
    bool passesOverEdge(const ParticleContact& contact, const SignedDistance& closest) const
    {
        constexpr double flat = 0.999999;  // The cosine from which a normal is that of a face.
        constexpr double leastSpeed = 0.1; // m/s. What is slower may be resting on that edge.
        constexpr double clear = 0.9; // Of the lattice's radius. It may have sunk into its support a little.
        if (body_.shape != Shape::Box || body_.moves())
            return false;
        const Vec3 normal = body_.axes.transpose() * closest.normal;
        if (normal.cwiseAbs().maxCoeff() > flat)
            return false;
        const Vec3 point = contact.interpolate(world_.particles, &Particle::xPrev);
        const Vec3 velocity = body_.axes.transpose() *
                              (contact.interpolate(world_.particles, &Particle::v) - dt_ * world_.gravity);
        const Vec3 from = body_.toLocal(point);
        for (int axis = 0; axis < 3; ++axis) {
            const double side = from[axis] < 0 ? -1 : 1;
            const double lowest =
                side * from[axis] + std::min(0.0, side * velocity[axis] * dt_) - body_.halfSize[axis];
            const double alongFace = std::hypot(velocity[(axis + 1) % 3], velocity[(axis + 2) % 3]);
            if (lowest > clear * lattice_.radius && lowest < 2 * lattice_.radius && alongFace > leastSpeed &&
                normal.dot(velocity) < 0)
                return true;
        }
        return false;
    }

    void addContact(ParticleContact contact, const SignedDistance& closest)
    {
        if (passesOverEdge(contact, closest))
            return;
        contact.body = index_;
        contact.normal = closest.normal;
        contact.arm = contact.interpolate(world_.particles, &Particle::xPrev) - body_.x;
        contact.separation = closest.distance - (isPlane(body_.shape) ? lattice_.clearance : lattice_.radius);
        contact.friction = mixFriction(world_, lattice_.friction, body_.friction);
        world_.particleContacts.push(contact);
    }

    /// An edge or a triangle can be in range only if its particles are this near.
    double nearDistance() const
    {
        constexpr double maxStretch = 1.5; // Edges are taken to stay below this many rest lengths.
        return range_ + maxStretch * lattice_.longestEdge;
    }
    bool isNear(int particle) const { return world_.particleDistances[particle].distance < nearDistance(); }
    const Vec3& at(int particle) const { return world_.particles[particle].xPrev; }

    World& world_;
    const Lattice& lattice_;
    int index_;
    const Body& body_;
    double range_; ///< Anything further from the surface than this cannot touch it in this sub-step.
    double dt_;
};

/// Tests one lattice against each body that its bounding box can reach in dt, and against the ground.
void findContactsOf(World& world, const Lattice& lattice, double dt)
{
    Eigen::AlignedBox3d bounds;
    double maxSquaredSpeed = 0;
    for (const Particle& particle : world.particlesOf(lattice)) {
        bounds.extend(particle.xPrev);
        maxSquaredSpeed = std::max(maxSquaredSpeed, particle.v.squaredNorm());
    }
    const double range = lattice.radius + lattice.margin + std::sqrt(maxSquaredSpeed) * dt;

    for (int index = 0; index < std::ssize(world.presentBodies()); ++index) {
        const Body& body = world.bodies[index];
        if (bounds.exteriorDistance(Eigen::AlignedBox3d(body.boundsMin, body.boundsMax)) < range)
            LatticeCollider(world, lattice, index, range + maxTravel(body, dt), dt).collide();
    }
    if (world.settings.ground && bounds.min().y() < range)
        LatticeCollider(world, lattice, world.groundIndex(), range, dt).collide();
}

} // namespace

/// Finds where cloth, rope and soft bodies touch rigid bodies, or may do so within this sub-step.
///
/// Testing the particles is not enough. A box's edge can slip between two of them, and its corner can poke
/// through a triangle whose three particles are all outside. So edges and triangles are tested too.
void findParticleContacts(World& world, const StepInput& input)
{
    world.particleContacts.clear();
    if (!world.settings.collisions || (!world.settings.ground && world.presentBodies().empty()))
        return;
    world.forEachLattice([&](const Lattice& lattice) { findContactsOf(world, lattice, input.dt); });
}

} // namespace dtlab
