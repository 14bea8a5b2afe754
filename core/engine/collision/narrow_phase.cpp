#include "core/engine/collision/narrow_phase.h"

#include "core/engine/collision/clipping.h"

#include <utility>

namespace dtlab {
namespace {

/// A sphere touches anything at one point: the one nearest its centre.
void touchSphere(const Body& sphere, const Body& other, double towardsOther, Manifold& manifold)
{
    const double radius = sphere.halfSize.x();
    const Surface surface = surfaceNear(other, sphere.x);
    manifold.normal = -towardsOther * surface.normal;
    manifold.allPoints[0] = {.position = sphere.x - radius * surface.normal,
                             .gap = surface.distance - radius};
    manifold.count = manifold.allPoints[0].gap < manifold.reach ? 1 : 0;
}

/// The old point of the same name or, where the names have changed, one in nearly the same place.
int formerSelf(const ContactPoint& point, const Manifold& old)
{
    int nearest = -1;
    double nearestDistance = 0.02;
    for (int i = 0; i < old.count; ++i) {
        if (old.allPoints[i].name == point.name)
            return i;
        if (const double distance = (old.allPoints[i].position - point.position).norm();
            distance < nearestDistance) {
            nearest = i;
            nearestDistance = distance;
        }
    }
    return nearest;
}

} // namespace

void chooseAxis(const World& world, Leads leads, Manifold& manifold)
{
    const Body& a = world.bodies[manifold.a];
    const Body& b = world.bodies[manifold.b];
    if (a.shape == Shape::Box && b.shape == Shape::Box) {
        manifold.separation = chooseSeparatingAxis(a, b, leads, manifold);
    } else {
        manifold.normal = -Vec3::UnitY(); // Towards the ground; a sphere finds its own with its point.
        manifold.axis.kind = ContactAxis::Kind::FaceOfB;
    }
}

void chooseAxes(World& world, const StepInput& /*input*/)
{
    for (Manifold& manifold : world.manifolds)
        chooseAxis(world, {.face = 0.001, .edge = 0.005}, manifold);
}

void clipFaces(World& world, const StepInput& /*input*/)
{
    for (Manifold& manifold : world.manifolds) {
        const Body& a = world.bodies[manifold.a];
        const Body& b = world.bodies[manifold.b];
        if (manifold.separation > manifold.reach)
            continue;
        if (a.shape == Shape::Sphere)
            touchSphere(a, b, 1, manifold);
        else if (b.shape == Shape::Sphere)
            touchSphere(b, a, -1, manifold);
        else if (manifold.axis.kind == ContactAxis::Kind::Edges)
            crossEdges(a, b, manifold);
        else if (manifold.axis.kind == ContactAxis::Kind::FaceOfA)
            clipToFace(a, manifold.axis.ofA, manifold.normal, b, manifold);
        else
            clipToFace(b, manifold.axis.ofB, -manifold.normal, a, manifold);
    }
    world.manifolds.eraseIf([](const Manifold& manifold) { return manifold.count == 0; });
}

void namePoints(World& world, const StepInput& /*input*/)
{
    for (Manifold& manifold : world.manifolds) {
        const auto [kind, ofA, ofB] = manifold.axis;
        const int axis = (static_cast<int>(kind) * 3 + ofA) * 3 + ofB;
        for (ContactPoint& point : manifold.points())
            point.name = (axis * edgeNames + point.edges[0]) * edgeNames + point.edges[1];
    }
}

void recallImpulses(World& world, const StepInput& /*input*/)
{
    // Both lists are in the order of their pairs, so one walk matches them.
    auto old = world.oldManifolds.begin();
    for (Manifold& manifold : world.manifolds) {
        while (old != world.oldManifolds.end() && old->bodies() < manifold.bodies())
            ++old;
        if (old == world.oldManifolds.end() || old->bodies() != manifold.bodies())
            continue;
        for (int i = 0; i < manifold.count; ++i)
            if (const int former = formerSelf(manifold.allPoints[i], *old); former >= 0)
                manifold.impulse[i] = std::exchange(old->impulse[former], 0);
        manifold.frictionImpulse =
            old->frictionImpulse - manifold.normal.dot(old->frictionImpulse) * manifold.normal;
        manifold.twistImpulse = old->twistImpulse;
    }
}

} // namespace dtlab
