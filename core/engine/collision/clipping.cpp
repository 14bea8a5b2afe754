#include "core/engine/collision/clipping.h"

#include <algorithm>
#include <limits>

namespace dtlab {
namespace {

/// Four corners, and each of four cuts can add one more. A corner's edges are the one that
/// arrives and the one that leaves.
struct Polygon {
    std::array<ContactPoint, 8> corners;
    int count = 0;

    void add(const ContactPoint& corner)
    {
        if (count < std::ssize(corners))
            corners[count++] = corner;
    }
};

/// The face of the box that looks most against `outward`.
Polygon facingSide(const Body& box, const Vec3& outward)
{
    const Vec3 local = box.axes.transpose() * outward;
    int axis = 0;
    local.cwiseAbs().maxCoeff(&axis);
    const bool low = local[axis] > 0;
    const auto half = [&](int i) -> Vec3 { return box.axes.col(i % 3) * box.halfSize[i % 3]; };
    const Vec3 centre = box.x + (low ? -1 : 1) * half(axis);
    const int firstEdge = 4 * (2 * axis + (low ? 1 : 0));

    Polygon side;
    for (int i = 0; i < 4; ++i)
        side.add({.position = centre + (i < 2 ? 1 : -1) * half(axis + 1) +
                              (i == 0 || i == 3 ? 1 : -1) * half(axis + 2),
                  .edges = {firstEdge + (i + 3) % 4, firstEdge + i}});
    return side;
}

/// Sutherland-Hodgman: keeps the part of the polygon where direction · x <= limit.
void cut(Polygon& polygon, const Vec3& direction, double limit, int cutEdge)
{
    const auto beyond = [&](const ContactPoint& corner) { return direction.dot(corner.position) - limit; };
    if (std::none_of(polygon.corners.begin(), polygon.corners.begin() + polygon.count,
                     [&](const ContactPoint& corner) { return beyond(corner) > 0; }))
        return;

    Polygon kept;
    for (int i = 0; i < polygon.count; ++i) {
        const ContactPoint& from = polygon.corners[i];
        const ContactPoint& to = polygon.corners[(i + 1) % polygon.count];
        const bool inside = beyond(from) <= 0;
        if (inside)
            kept.add(from);
        if (inside != (beyond(to) <= 0))
            kept.add(
                {.position = from.position +
                             beyond(from) / (beyond(from) - beyond(to)) * (to.position - from.position),
                 .edges = inside ? std::array{from.edges[1], cutEdge} : std::array{cutEdge, from.edges[1]}});
    }
    polygon = kept;
}

/// Four points are enough to carry a face. Corners go one by one, each time the one whose loss
/// costs least area, but never one that is clearly the deepest.
void keepFour(Polygon& polygon)
{
    while (polygon.count > 4) {
        const auto corner = [&](int i) -> const ContactPoint& { return polygon.corners[i % polygon.count]; };
        int cheapest = 0;
        double leastArea = std::numeric_limits<double>::infinity();
        for (int i = 0; i < polygon.count; ++i) {
            const ContactPoint& before = corner(i + polygon.count - 1);
            const ContactPoint& after = corner(i + 1);
            const double area =
                (before.position - corner(i).position).cross(after.position - corner(i).position).norm();
            const bool sticksOut = corner(i).gap < std::min(before.gap, after.gap) - 0.0005;
            // The lead keeps round-off from choosing between equal corners.
            if (!sticksOut && area < 0.95 * leastArea) {
                cheapest = i;
                leastArea = area;
            }
        }
        std::shift_left(polygon.corners.begin() + cheapest, polygon.corners.end(), 1);
        --polygon.count;
    }
}

/// The middle of the box's edge along `axis` that lies furthest in `direction`.
Vec3 leadingEdge(const Body& box, int axis, const Vec3& direction)
{
    Vec3 local = (box.axes.transpose() * direction).cwiseSign().cwiseProduct(box.halfSize);
    local[axis] = 0;
    return box.toWorld(local);
}

} // namespace

void clipToFace(const Body& reference, int face, const Vec3& outward, const Body& box, Manifold& manifold)
{
    // Without it, the corners of two equal boxes would flicker in and out of the cut.
    constexpr double overhang = 0.001;

    Polygon polygon = facingSide(box, outward);
    for (int side = 0; side < 4 && reference.shape == Shape::Box; ++side) {
        const int axis = (face + 1 + side / 2) % 3;
        const Vec3 direction = reference.axes.col(axis) * (side % 2 == 0 ? 1 : -1);
        cut(polygon, direction, direction.dot(reference.x) + reference.halfSize[axis] + overhang,
            edgeNames - 4 + side);
    }

    Polygon inReach;
    for (int i = 0; i < polygon.count; ++i) {
        ContactPoint& corner = polygon.corners[i];
        corner.gap = outward.dot(corner.position - reference.x) - reference.halfSize[face];
        if (corner.gap < manifold.reach)
            inReach.add(corner);
    }
    keepFour(inReach);
    manifold.count = inReach.count;
    std::copy_n(inReach.corners.begin(), inReach.count, manifold.allPoints.begin());
}

void crossEdges(const Body& a, const Body& b, Manifold& manifold)
{
    const int axis = manifold.axis.ofA;
    const Vec3 alongA = a.axes.col(axis);
    const Vec3 alongB = b.axes.col(manifold.axis.ofB);
    const Vec3 onA = leadingEdge(a, axis, manifold.normal);
    const Vec3 between = leadingEdge(b, manifold.axis.ofB, -manifold.normal) - onA;

    // The nearest points of two lines are joined at right angles to both.
    const double cosine = alongA.dot(alongB);
    const double s = (between.dot(alongA) - cosine * between.dot(alongB)) / (1 - cosine * cosine);
    manifold.allPoints[0] = {.position = onA + std::clamp(s, -a.halfSize[axis], a.halfSize[axis]) * alongA,
                             .gap = manifold.separation};
    manifold.count = 1;
}

} // namespace dtlab
