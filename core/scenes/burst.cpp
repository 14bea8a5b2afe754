#include "core/scenes/burst.h"

#include <algorithm>
#include <cmath>

namespace dtlab {
namespace {

std::vector<Vec3> pointsOf(const World& world)
{
    std::vector<Vec3> points;
    points.reserve(world.bodies.size() + world.particles.size());
    for (const Body& body : world.bodies)
        points.push_back(body.x);
    for (const Particle& particle : world.particles)
        points.push_back(particle.x);
    return points;
}

/// The point that has moved furthest, and how far. A distance that is not a number counts as the furthest.
std::pair<int, double> furthestMove(const std::vector<Vec3>& from, const std::vector<Vec3>& to)
{
    std::pair<int, double> furthest{0, 0};
    for (int i = 0; i < std::ssize(from) && !std::isnan(furthest.second); ++i)
        if (const double distance = (to[i] - from[i]).norm(); !(distance <= furthest.second))
            furthest = {i, distance};
    return furthest;
}

/// m. How far a point must fly for its object to look burst, while it still fits a picture.
double burstRadius(const World& world, int point)
{
    constexpr double ofBody = 8;    // Times its size.
    constexpr double ofLattice = 1; // Times its diagonal.
    if (point < std::ssize(world.bodies))
        return ofBody * std::max(world.bodies[point].halfSize.maxCoeff(), 0.25);
    Eigen::AlignedBox3d bounds;
    const int object = world.objectOfParticle(point - static_cast<int>(world.bodies.size()));
    for (const Particle& particle : world.particlesOf(*world.latticeOf(object)))
        bounds.extend(particle.x);
    return ofLattice * std::max(bounds.diagonal().norm(), world.latticeOf(object)->longestEdge);
}

} // namespace

Burst::Burst(const SceneRun& lastWhole)
    : whole_(lastWhole.world()), moments_{{whole_.time, 0, pointsOf(whole_)}}
{
    constexpr double leastVisible = 0.02; // Of the burst's radius. A smaller move is no moment of its own.
    constexpr std::size_t mostMoments = 100;
    int substepsLeft = 5000;
    Moment previous = moments_.front();
    lastWhole.previewSubsteps([&](const World& world) {
        Moment next{world.time, 0, pointsOf(world)};
        const auto [point, flown] = furthestMove(moments_.front().points, next.points);
        if (!std::isfinite(flown))
            return false;
        const double radius = burstRadius(whole_, point);
        const bool isLast = flown >= radius;
        if (isLast) {
            const double flownBefore = (previous.points[point] - moments_.front().points[point]).norm();
            next =
                between(previous, next, std::clamp((radius - flownBefore) / (flown - flownBefore), 0.0, 1.0));
        }
        const double moved = furthestMove(moments_.back().points, next.points).second;
        next.travelled = moments_.back().travelled + moved;
        if (isLast || moved > leastVisible * radius)
            moments_.push_back(next);
        previous = std::move(next);
        return !isLast && moments_.size() < mostMoments && --substepsLeft > 0;
    });
}

Burst::Moment Burst::between(const Moment& from, const Moment& to, double fraction)
{
    Moment moment{std::lerp(from.time, to.time, fraction), 0, from.points};
    for (std::size_t i = 0; i < moment.points.size(); ++i)
        moment.points[i] += fraction * (to.points[i] - from.points[i]);
    return moment;
}

World Burst::at(double share) const
{
    const double travelled = std::clamp(share, 0.0, 1.0) * moments_.back().travelled;
    const auto to = std::ranges::lower_bound(moments_, travelled, {}, &Moment::travelled);
    if (to == moments_.begin())
        return whole_;
    const Moment& from = *(to - 1);
    const Moment moment = between(from, *to, (travelled - from.travelled) / (to->travelled - from.travelled));

    World world = whole_;
    world.time = moment.time;
    auto point = moment.points.begin();
    for (Body& body : world.bodies)
        body.x = *point++;
    for (Particle& particle : world.particles)
        particle.x = *point++;
    return world;
}

} // namespace dtlab
