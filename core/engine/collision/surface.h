#pragma once

#include "core/engine/rigid/body.h"

namespace dtlab {

/// How a point stands to the nearest part of a body's surface.
struct Surface {
    double distance = 0;         ///< Negative inside.
    Vec3 normal = Vec3::UnitY(); ///< Out of the body.
};

inline Surface surfaceNear(const Body& body, const Vec3& point)
{
    if (body.shape == Shape::Ground)
        return {point.y(), Vec3::UnitY()};
    if (body.shape == Shape::Sphere) {
        const double fromCentre = (point - body.x).norm();
        return {fromCentre - body.halfSize.x(),
                fromCentre > 0 ? Vec3((point - body.x) / fromCentre) : Vec3::UnitY()};
    }

    const Vec3 local = body.toLocal(point);
    const Vec3 outward = local - local.cwiseMax(-body.halfSize).cwiseMin(body.halfSize);
    if (const double distance = outward.norm(); distance > 0)
        return {distance, body.axes * (outward / distance)};
    // Inside, the way out is through the nearest face.
    int face = 0;
    const double distance = (local.cwiseAbs() - body.halfSize).maxCoeff(&face);
    return {distance, body.axes.col(face) * (local[face] < 0 ? -1 : 1)};
}

} // namespace dtlab
