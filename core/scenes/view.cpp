#include "core/scenes/view.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace dtlab {

action::Look View::look() const
{
    const double round = azimuth * std::numbers::pi / 180;
    const double up = elevation * std::numbers::pi / 180;
    return {target +
                distance * Vec3(std::sin(round) * std::cos(up), std::sin(up), std::cos(round) * std::cos(up)),
            target};
}

void View::aim(const action::Look& look)
{
    const Vec3 back = look.eye - look.target;
    target = look.target;
    distance = std::max(back.norm(), 0.01);
    azimuth = std::atan2(back.x(), back.z()) * 180 / std::numbers::pi;
    elevation = std::clamp(std::asin(back.y() / distance) * 180 / std::numbers::pi, -89.0, 89.0);
}

View framed(View view, const World& world)
{
    if (view.distance > 0)
        return view;
    Eigen::AlignedBox3d bounds;
    for (const Body& body : world.presentBodies()) {
        // A fixed body may be a floor a hundred metres wide.
        const Vec3 extent = (body.axes.cwiseAbs() * body.halfSize).cwiseMin(body.fixed ? 4 : 1e9);
        bounds.extend(body.x - extent).extend(body.x + extent);
    }
    for (const Particle& particle : world.particles)
        bounds.extend(particle.x);
    for (const Spring& spring : world.springs)
        bounds.extend(world.bodies[spring.b].x + spring.anchor);
    // A body on a joint to the world is about to swing: down, and up the other side.
    for (const Joint& joint : world.joints) {
        if (joint.b != world.groundIndex())
            continue;
        const Body& body = world.bodies[joint.a];
        const double reach = (body.x - joint.anchorB).norm() + body.halfSize.maxCoeff();
        bounds.extend(joint.anchorB).extend(joint.anchorB - reach * Vec3::UnitY());
        bounds.extend(
            Vec3(2 * joint.anchorB.x() - body.x.x(), body.x.y(), 2 * joint.anchorB.z() - body.x.z()));
    }
    if (bounds.isEmpty())
        bounds.extend(Vec3(0, 1, 0));
    if (world.settings.ground)
        bounds.extend(Vec3(bounds.center().x(), 0, bounds.center().z()));
    view.target = bounds.center();
    view.distance =
        std::max({2.2 * bounds.sizes().y(), 1.4 * std::hypot(bounds.sizes().x(), bounds.sizes().z()), 0.01}) +
        0.8 * bounds.sizes().norm();
    return view;
}

} // namespace dtlab
