#include "core/engine/contact/prepare.h"

#include "core/base/hot.h"

#include <Eigen/LU>

#include <algorithm>

namespace dtlab {
namespace {

/// An impulse j at point k changes the speed at point i by K(i, k) j, where
///
///     K(i, k) = 1/mA + 1/mB + (rA(i) × n) · IA^-1 (rA(k) × n) + the same for B
void weighNormal(const Body& a, const Body& b, Manifold& manifold)
{
    for (int i = 0; i < manifold.count; ++i) {
        manifold.leverA.col(i) = (manifold.allPoints[i].position - a.x).cross(manifold.normal);
        manifold.leverB.col(i) = (manifold.allPoints[i].position - b.x).cross(manifold.normal);
    }
    Mat4& response = manifold.response;
    response = Mat4::Constant(a.inverseMass + b.inverseMass) +
               manifold.leverA.transpose() * a.inverseInertia * manifold.leverA +
               manifold.leverB.transpose() * b.inverseInertia * manifold.leverB;
    for (int unused = manifold.count; unused < 4; ++unused) {
        response.row(unused).setZero();
        response.col(unused).setZero();
        response(unused, unused) = 1;
    }
    // A table needs only three legs, so four points make K singular. A slightly heavier diagonal shares the
    // load.
    if (manifold.count > 1)
        response.diagonal() *= 1.001;
    manifold.inverseResponse = response.inverse();
    for (int unused = manifold.count; unused < 4; ++unused)
        manifold.inverseResponse(unused, unused) = 0;
}

/// Friction acts once, at the centre of the points that really touch, with a twist about the normal.
void weighFriction(const Body& a, const Body& b, Manifold& manifold)
{
    const double touching =
        std::max(0.0, std::ranges::min(manifold.points(), {}, &ContactPoint::gap).gap) + 0.002;
    const auto meanOver = [&](auto sum, const auto& valueAt) {
        int count = 0;
        for (const ContactPoint& point : manifold.points()) {
            if (point.gap <= touching) {
                sum += valueAt(point.position);
                ++count;
            }
        }
        return decltype(sum)(sum / count);
    };
    const Vec3 centre = meanOver(Vec3(0, 0, 0), [](const Vec3& position) { return position; });
    manifold.patchRadius = meanOver(0.0, [&](const Vec3& position) { return (position - centre).norm(); });
    manifold.armA = centre - a.x;
    manifold.armB = centre - b.x;

    const Vec3& normal = manifold.normal;
    Eigen::Matrix<double, 3, 2> tangents;
    tangents.col(0) = normal.unitOrthogonal();
    tangents.col(1) = normal.cross(tangents.col(0));
    const Eigen::Matrix<double, 3, 2> leverA = tangents.colwise().cross(manifold.armA);
    const Eigen::Matrix<double, 3, 2> leverB = tangents.colwise().cross(manifold.armB);
    const Eigen::Matrix2d response = (a.inverseMass + b.inverseMass) * Eigen::Matrix2d::Identity() +
                                     leverA.transpose() * a.inverseInertia * leverA +
                                     leverB.transpose() * b.inverseInertia * leverB;
    manifold.stickMass = tangents * response.inverse() * tangents.transpose();
    manifold.slideMass = 1 / response.trace();
    manifold.twistMass = 1 / normal.dot((a.inverseInertia + b.inverseInertia) * normal);
}

} // namespace

DTLAB_HOT void weighManifolds(World& world, const StepInput& /*input*/)
{
    for (Manifold& manifold : world.manifolds) {
        const Body& a = world.bodies[manifold.a];
        const Body& b = world.bodies[manifold.b];
        weighNormal(a, b, manifold);
        weighFriction(a, b, manifold);
        manifold.friction = frictionBetween(world, a.friction, b.friction);
        manifold.arrivalSpeed = partingSpeeds(manifold, a.velocity, b.velocity);
    }
}

/// A gap may close within the sub-step, and no faster. An overlap opens by a share of its depth.
void aimManifold(Manifold& manifold, PushOut pushOut, double bias, double dt)
{
    for (int i = 0; i < manifold.count; ++i) {
        const double gap = manifold.allPoints[i].gap;
        const double closing = -std::max(gap, 0.0) / dt;
        const double opening = bias * std::max(-gap - contactSlop, 0.0) / dt;
        manifold.leastSpeed[i] = closing + (pushOut == PushOut::Baumgarte ? opening : 0);
        manifold.pushSpeed[i] = closing + (pushOut == PushOut::Split ? opening : 0);
    }
}

void addBias(World& world, const StepInput& input)
{
    for (Manifold& manifold : world.manifolds)
        aimManifold(manifold, world.settings.pushOut, world.settings.bias, input.dt);
}

} // namespace dtlab
