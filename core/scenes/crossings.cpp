#include "core/scenes/crossings.h"

#include <algorithm>
#include <cmath>

namespace dtlab {
namespace {

using Box = Eigen::AlignedBox3d;

/// Whether the segment goes in at one face of a box about the origin, and out at the opposite one. A path
/// that bends round an edge can seem to cut off a corner, but not that.
bool goesThroughBox(const Vec3& from, const Vec3& to, const Vec3& halfSize)
{
    for (int axis = 0; axis < 3; ++axis) {
        if (from[axis] * to[axis] >= 0 || std::min(std::abs(from[axis]), std::abs(to[axis])) < halfSize[axis])
            continue;
        const auto isOnFace = [&](double side) {
            const double t = (side * halfSize[axis] - from[axis]) / (to[axis] - from[axis]);
            Vec3 point = from + t * (to - from);
            point[axis] = 0;
            return (point.cwiseAbs().array() < halfSize.array()).all();
        };
        if (isOnFace(1) && isOnFace(-1))
            return true;
    }
    return false;
}

/// Whether the segment comes within half a radius of the origin.
bool goesThroughSphere(const Vec3& from, const Vec3& to, double radius)
{
    const Vec3 along = to - from;
    const double t = along.isZero(0) ? 0 : std::clamp(-from.dot(along) / along.squaredNorm(), 0.0, 1.0);
    return (from + t * along).norm() < radius / 2;
}

/// A point's height above a triangle's plane, and its place in that plane.
struct OverTriangle {
    double height = 0;
    Eigen::Vector2d barycentric;
};

OverTriangle locate(const Vec3& point, const Vec3& a, const Vec3& b, const Vec3& c)
{
    return {(point - a).dot((b - a).cross(c - a).normalized()), barycentricOf(point, a, b, c)};
}

} // namespace

Crossings::Crossings(const World& start)
{
    remember(start);
}

void Crossings::remember(const World& world)
{
    bodies_.clear();
    for (const Body& body : world.presentBodies())
        bodies_.push_back({body.x, body.q});
    particles_.resize(world.particles.size());
    std::ranges::transform(world.particles, particles_.begin(), &Particle::x);
    drops_ = world.drops;
}

std::vector<Crossings::Path> Crossings::pathsIn(const World& world) const
{
    constexpr int samples = 61; // Of each lattice. A prime, so that they do not line up along its rows.
    std::vector<Path> paths;
    for (int index = 0; index < std::ssize(bodies_); ++index)
        if (!world.bodies[index].fixed)
            paths.push_back({world.objectOfBody(index), bodies_[index].x, world.bodies[index].x});
    for (int object = world.sceneBodies; const Lattice* lattice = world.latticeOf(object); ++object) {
        const int count = std::min(samples, lattice->size);
        for (int i = 0; i < count; ++i) {
            const int particle =
                lattice->first + static_cast<int>(std::int64_t{2 * i + 1} * lattice->size / (2L * count));
            paths.push_back({object, particles_[particle], world.particles[particle].x});
        }
    }
    return paths;
}

/// The path is taken in the body's own axes, so the body may move too.
bool Crossings::entersBody(const Path& path, const Body& body, const Placement& before)
{
    constexpr double mostTurn = 0.5; // rad. Seen from a body that turns further, a straight path is a curve.
    const double reach = body.halfSize.norm() + (path.to - path.from).norm() + (body.x - before.x).norm();
    if ((path.to - body.x).squaredNorm() > reach * reach)
        return false;
    const Vec3 from = before.q.conjugate() * (path.from - before.x);
    const Vec3 to = body.toLocal(path.to);
    switch (body.shape) {
    case Shape::Box: {
        // Its core, so that a particle which has only sunk into the surface does not count.
        const auto isInCore = [&](const Vec3& point) {
            return (point.cwiseAbs().array() < body.halfSize.array() - body.halfSize.minCoeff() / 2).all();
        };
        return (isInCore(to) && !isInCore(from)) ||
               (body.q.angularDistance(before.q) < mostTurn && goesThroughBox(from, to, body.halfSize));
    }
    case Shape::Sphere:
        return from.norm() >= body.halfSize.x() / 2 &&
               goesThroughSphere(path.from - before.x, path.to - body.x, body.halfSize.x());
    case Shape::Ground: break;
    }
    return false;
}

/// To come within the surface's own thickness counts too: two sheets that land on the ground end level.
bool Crossings::crossesSurface(const Path& path, const World& world, const Lattice& lattice) const
{
    return std::ranges::any_of(lattice.triangles, [&](const Triangle& corners) {
        const auto& [a, b, c] = corners;
        const std::vector<Particle>& now = world.particles;
        const Vec3 offset = path.to - now[a].x;
        const double reach =
            2 * lattice.longestEdge + (offset - (path.from - particles_[a])).cwiseAbs().sum();
        if (offset.squaredNorm() > reach * reach)
            return false;
        const OverTriangle from = locate(path.from, particles_[a], particles_[b], particles_[c]);
        const OverTriangle to = locate(path.to, now[a].x, now[b].x, now[c].x);
        const double side = from.height > 0 ? 1 : -1;
        const double skin = lattice.radius / 2;
        if (side * from.height <= skin || side * to.height > skin)
            return false;
        const double t = (from.height - side * skin) / (from.height - to.height);
        const Eigen::Vector2d where = from.barycentric + t * (to.barycentric - from.barycentric);
        return where.minCoeff() >= 0 && where.sum() <= 1;
    });
}

std::optional<std::array<int, 2>> Crossings::next(const World& world)
{
    // A box that is dropped in takes the place of another, and has no path.
    const std::vector<Path> paths = world.drops == drops_ ? pathsIn(world) : std::vector<Path>();
    std::optional<std::array<int, 2>> found;
    const auto test = [&](int object, const auto& isCrossedBy) {
        for (const Path& path : paths)
            if (!found && path.object != object && isCrossedBy(path))
                found = {path.object, object};
    };

    constexpr double underground = -0.02; // m
    if (world.settings.ground)
        test(World::groundObject,
             [](const Path& path) { return path.from.y() >= underground && path.to.y() < underground; });
    for (int index = 0; index < std::ssize(bodies_); ++index)
        test(world.objectOfBody(index),
             [&](const Path& path) { return entersBody(path, world.bodies[index], bodies_[index]); });
    for (int object = world.sceneBodies; const Lattice* lattice = world.latticeOf(object); ++object) {
        Box swept;
        for (int i = lattice->first; i < lattice->first + lattice->size; ++i)
            swept.extend(particles_[i]).extend(world.particles[i].x);
        test(object, [&](const Path& path) {
            return swept.exteriorDistance(Box(path.from).extend(path.to)) <= lattice->radius &&
                   crossesSurface(path, world, *lattice);
        });
    }
    remember(world);
    return found;
}

} // namespace dtlab
