#pragma once

#include "core/scenes/view.h"

#include <QPointF>
#include <QSize>

namespace dtlab {

using Vec3f = Eigen::Vector3f;

/// A pinhole camera for one image size.
struct Camera {
    Camera(const View& view, QSize size);

    Vec3f eye;
    Vec3f right;
    Vec3f up;
    Vec3f forward;
    float focal;   ///< In pixels.
    float nearest; ///< Closer things are cut away.
    QPointF centre;

    /// Right, up and ahead of the eye.
    Vec3f toCamera(const Vec3f& point) const
    {
        return {right.dot(point - eye), up.dot(point - eye), forward.dot(point - eye)};
    }
    QPointF project(const Vec3f& inCamera) const
    {
        return centre + QPointF(inCamera.x(), -inCamera.y()) * focal / inCamera.z();
    }
    /// The point in the world that is seen at a pixel, this far ahead.
    Vec3 pointAt(QPointF pixel, double depth) const
    {
        const QPointF offset = (pixel - centre) / focal;
        return eye.cast<double>() + depth * (forward.cast<double>() + offset.x() * right.cast<double>() -
                                             offset.y() * up.cast<double>());
    }
};

} // namespace dtlab
