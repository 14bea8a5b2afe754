#pragma once

#include "core/engine/world.h"
#include "core/experiment/experiment.h"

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
};

/// Fills in a target and a distance that show the whole world, if the view leaves them open.
View framed(View view, const World& world);

} // namespace dtlab
