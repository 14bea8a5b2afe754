#include "core/engine/collision/narrow_phase.h"

#include "core/engine/collision/clipping.h"
#include "core/engine/collision/sweep.h"

#include <algorithm>
#include <type_traits>
#include <utility>

namespace dtlab {
namespace {

/// The combinations of shapes that need a collision routine of their own.
enum class ShapePair { BoxBox, BoxGround, SphereAny, AnySphere };

/// The ground is the last body, so it is never the first of a pair.
ShapePair shapePairOf(const Body& a, const Body& b)
{
    switch (a.shape) {
    case Shape::Sphere: return ShapePair::SphereAny;
    case Shape::Box:
    case Shape::Ground: break;
    }
    switch (b.shape) {
    case Shape::Sphere: return ShapePair::AnySphere;
    case Shape::Ground: return ShapePair::BoxGround;
    case Shape::Box: break;
    }
    return ShapePair::BoxBox;
}

/// A sphere touches any convex body at one point, where that body is closest to its centre. If it is about to
/// hit or pass the body, the point is taken at that moment. `sign` is 1 if the sphere is the manifold's first
/// body, and -1 if it is the second.
void collideSphere(const Body& sphere, const Body& other, double sign, double dt, Manifold& manifold)
{
    const double radius = sphere.halfSize.x();
    const bool hasEdges = other.shape == Shape::Box;
    const double step = hasEdges ? std::min(ignoredStep(sphere, other), radius / 2) : 0;
    const SweptPlane plane =
        sweepSphere(other, {sphere.x, radius, sphere.sweepVelocity - other.sweepVelocity, step}, dt);
    const double time = hasEdges ? std::min(plane.time, dt) : plane.time;
    manifold.normal = -sign * plane.normal;
    manifold.centreA += time * (sign > 0 ? sphere : other).sweepVelocity;
    manifold.centreB += time * (sign > 0 ? other : sphere).sweepVelocity;
    manifold.allPoints[0] = {.position = sphere.x + time * sphere.sweepVelocity - radius * plane.normal,
                             .separation = plane.distance - radius};
    manifold.count = manifold.allPoints[0].separation < manifold.speculativeDistance ? 1 : 0;
}

/// The boxes meet at a face or edge to edge, as their separating axis says.
void collideBoxesInPlace(const Body& a, const Body& b, Manifold& manifold)
{
    switch (manifold.axis.kind) {
    case ContactAxis::Kind::FaceOfA: clipToFace(a, manifold.axis.ofA, manifold.normal, b, manifold); break;
    case ContactAxis::Kind::FaceOfB: clipToFace(b, manifold.axis.ofB, -manifold.normal, a, manifold); break;
    case ContactAxis::Kind::Edges: collideEdges(a, b, manifold); break;
    }
}

/// The points of two boxes are found where sweepBoxes has put their centres. Their separations are those of
/// the present, so what the boxes close by on the way there is added back.
void collideBoxes(const Body& a, const Body& b, Manifold& manifold)
{
    if (manifold.separation > manifold.speculativeDistance)
        return;
    if (manifold.centreA == a.x && manifold.centreB == b.x && manifold.leeway == 0) {
        collideBoxesInPlace(a, b, manifold);
        return;
    }
    Body movedA = a;
    Body movedB = b;
    movedA.x = manifold.centreA;
    movedB.x = manifold.centreB;
    const double closed = manifold.normal.dot((movedA.x - a.x) - (movedB.x - b.x));
    manifold.separation -= closed;
    collideBoxesInPlace(movedA, movedB, manifold);
    manifold.separation += closed;
    for (ContactPoint& point : manifold.points())
        point.separation += closed + manifold.leeway;
}

/// The index of the old point with the same feature ID or, failing that, of the nearest. -1 if none is near.
int matchingPoint(const ContactPoint& point, const Manifold& old)
{
    constexpr double matchDistance = 0.02; // m. Further away than this, it is another point.
    int nearest = -1;
    double nearestDistance = matchDistance;
    for (int i = 0; i < old.count; ++i) {
        if (old.allPoints[i].featureId == point.featureId)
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

/// Gives one manifold its axis and normal. Only two boxes need a search.
void findSeparatingAxis(const World& world, AxisTolerances tolerances, Manifold& manifold)
{
    const Body& a = world.bodies[manifold.a];
    const Body& b = world.bodies[manifold.b];
    switch (shapePairOf(a, b)) {
    case ShapePair::BoxBox: manifold.separation = separatingAxisTest(a, b, tolerances, manifold); break;
    case ShapePair::BoxGround:
    case ShapePair::SphereAny:
    case ShapePair::AnySphere:
        manifold.normal = -Vec3::UnitY(); // Towards the ground. For a sphere, collideSphere replaces it.
        manifold.axis.kind = ContactAxis::Kind::FaceOfB;
        break;
    }
}

/// The narrow phase begins by giving each manifold its normal: for two boxes, the axis of least
/// penetration, from separatingAxisTest.
///
/// In a resting stack several axes tie, and round-off would pick another in every sub-step. So the first
/// box's face is kept unless the second's penetrates less by 1 mm, or a pair of edges by 5 mm.
void findSeparatingAxes(World& world, const StepInput& /*input*/)
{
    constexpr AxisTolerances tolerances{.face = 0.001, .edge = 0.005}; // m
    for (Manifold& manifold : world.manifolds)
        findSeparatingAxis(world, tolerances, manifold);
}

/// Gives each manifold its contact points: one for a sphere or for two crossed edges, and up to four for a
/// face. A manifold with no point within its speculative distance is dropped.
void findContactPoints(World& world, const StepInput& input)
{
    for (Manifold& manifold : world.manifolds) {
        const Body& a = world.bodies[manifold.a];
        const Body& b = world.bodies[manifold.b];
        switch (shapePairOf(a, b)) {
        case ShapePair::BoxBox: collideBoxes(a, b, manifold); break;
        case ShapePair::BoxGround: collideWithGround(a, manifold); break;
        case ShapePair::SphereAny: collideSphere(a, b, 1, input.dt, manifold); break;
        case ShapePair::AnySphere: collideSphere(b, a, -1, input.dt, manifold); break;
        }
    }
    world.manifolds.eraseIf([](const Manifold& manifold) { return manifold.count == 0; });
}

/// Names each point by the features that make it: the separating axis, and the two edges that meet there,
/// packed as the digits of one number. Unlike its place in the list, this feature ID stays the same when
/// other points come and go, so the point can be recognised in the next sub-step.
void assignFeatureIds(World& world, const StepInput& /*input*/)
{
    for (Manifold& manifold : world.manifolds) {
        const auto [kind, ofA, ofB] = manifold.axis;
        const int axisId = (static_cast<int>(kind) * 3 + ofA) * 3 + ofB;
        for (ContactPoint& point : manifold.points())
            point.featureId = (axisId * edgeIdCount + point.edges[0]) * edgeIdCount + point.edges[1];
    }
}

/// Gives each point the accumulated impulse that it ended the last sub-step with, for warmStart to apply.
/// An old impulse is handed on only once, and the old friction is projected onto the new tangent plane.
///
/// If the sub-step's length has changed, the same force F gives another impulse:
///
///     lambda = lambdaOld + (dt - dtOld) F
///
/// F is the contact's mean force over the last twenty sub-steps or so. With lambdaOld / dtOld in its place,
/// the solver's last correction would be rescaled too. Steps that alternate then pump a stack, as one pumps a
/// swing.
void carryOverImpulses(World& world, const StepInput& input)
{
    constexpr int memory = 20; // Sub-steps.
    const double dtOld = std::exchange(world.impulseStep, input.dt);
    const double longer = input.dt - dtOld;
    // Both lists are sorted by their pairs of bodies, so one walk matches them.
    auto old = world.oldManifolds.begin();
    for (Manifold& manifold : world.manifolds) {
        while (old != world.oldManifolds.end() && old->bodies() < manifold.bodies())
            ++old;
        if (old == world.oldManifolds.end() || old->bodies() != manifold.bodies())
            continue;

        manifold.loadTime = (1 - 1.0 / memory) * old->loadTime + dtOld;
        const auto meanWith = [&, perTime = 1 / manifold.loadTime](const auto& mean, const auto& impulse) {
            return std::remove_cvref_t<decltype(mean)>(mean + perTime * (impulse - dtOld * mean));
        };
        Vec4 loads = meanWith(old->normalLoad, old->normalImpulse);
        Vec4 impulses = (old->normalImpulse + longer * loads).cwiseMax(0);
        for (int i = 0; i < manifold.count; ++i) {
            if (const int match = matchingPoint(manifold.allPoints[i], *old); match >= 0) {
                manifold.normalLoad[i] = std::exchange(loads[match], 0);
                manifold.normalImpulse[i] = std::exchange(impulses[match], 0);
            }
        }
        manifold.frictionLoad = meanWith(old->frictionLoad, old->frictionImpulse);
        const Vec3 friction = old->frictionImpulse + longer * manifold.frictionLoad;
        manifold.frictionImpulse = friction - manifold.normal.dot(friction) * manifold.normal;
        manifold.twistLoad = meanWith(old->twistLoad, old->twistImpulse);
        manifold.twistImpulse = old->twistImpulse + longer * manifold.twistLoad;
    }
}

} // namespace dtlab
