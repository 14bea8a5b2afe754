#pragma once

#include "core/engine/rigid/body.h"

namespace dtlab {

/// Where a point is, relative to the closest point on a body's surface.
struct SignedDistance {
    double distance = 0;         ///< Negative inside the body.
    Vec3 normal = Vec3::UnitY(); ///< Out of the body: the gradient of the distance.
};

/// From a sphere of radius r about c, the distance of x is |x - c| - r.
inline SignedDistance distanceToSphere(const Body& sphere, const Vec3& point)
{
    const double fromCentre = (point - sphere.x).norm();
    return {fromCentre - sphere.halfSize.x(),
            fromCentre > 0 ? Vec3((point - sphere.x) / fromCentre) : Vec3::UnitY()};
}

/// In the box's own axes, clamping a point to the box gives the closest point of it.
inline SignedDistance distanceToBox(const Body& box, const Vec3& point)
{
    const Vec3 local = box.toLocal(point);
    const Vec3 outward = local - local.cwiseMax(-box.halfSize).cwiseMin(box.halfSize);
    if (const double distance = outward.norm(); distance > 0)
        return {distance, box.axes * (outward / distance)};
    // From inside, the shortest way out is through the nearest face.
    int face = 0;
    const double distance = (local.cwiseAbs() - box.halfSize).maxCoeff(&face);
    return {distance, box.axes.col(face) * (local[face] < 0 ? -1 : 1)};
}

/// The body's signed distance field, at one point.
inline SignedDistance signedDistance(const Body& body, const Vec3& point)
{
    switch (body.shape) {
    case Shape::Box: return distanceToBox(body, point);
    case Shape::Sphere: return distanceToSphere(body, point);
    case Shape::Ground: break;
    }
    return {point.y(), Vec3::UnitY()}; // The ground is the plane y = 0.
}

} // namespace dtlab
