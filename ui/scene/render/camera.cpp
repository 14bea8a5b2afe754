#include "ui/scene/render/camera.h"

namespace dtlab {

Camera::Camera(const View& view, QSize size)
    : focal(static_cast<float>(std::min(2.2 * size.height(), 1.3 * size.width()))),
      nearest(static_cast<float>(view.distance / 50)),
      centre(size.width() / 2.0, size.height() / 2.0)
{
    const action::Look look = view.look();
    eye = look.eye.cast<float>();
    forward = (look.target - look.eye).normalized().cast<float>();
    right = forward.cross(Vec3f::UnitY()).normalized();
    up = right.cross(forward);
}

} // namespace dtlab
