#include "ui/scene/camera.h"

#include <numbers>

namespace dtlab {

Camera::Camera(const View& view, QSize size)
    : focal(static_cast<float>(std::min(2.2 * size.height(), 1.3 * size.width()))),
      nearest(static_cast<float>(view.distance / 50)),
      centre(size.width() / 2.0, size.height() / 2.0)
{
    const double azimuth = view.azimuth * std::numbers::pi / 180;
    const double elevation = view.elevation * std::numbers::pi / 180;
    const Vec3 back(std::sin(azimuth) * std::cos(elevation), std::sin(elevation),
                    std::cos(azimuth) * std::cos(elevation));
    eye = (view.target + view.distance * back).cast<float>();
    forward = -back.cast<float>();
    right = forward.cross(Vec3f::UnitY()).normalized();
    up = right.cross(forward);
}

View framed(View view, const World& world)
{
    if (view.distance > 0)
        return view;
    Eigen::AlignedBox3d bounds;
    for (const Body& body : world.bodies) {
        // A fixed body may be a floor a hundred metres wide.
        const Vec3 extent = (body.axes.cwiseAbs() * body.halfSize).cwiseMin(body.fixed ? 4 : 1e9);
        if (body.shape != Shape::Ground)
            bounds.extend(body.x - extent).extend(body.x + extent);
    }
    for (const Particle& particle : world.particles)
        bounds.extend(particle.x);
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
