#include "core/engine/cloth/wind.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace dtlab {
namespace {

constexpr double airDensity = 1.2;

/// A steady wind would hold a flag flat. This one swells and veers, in waves that travel with it.
class Wind {
public:
    Wind(const Vec3& mean, double time)
        : mean_(mean),
          sideways_(Vec3::UnitY().cross(mean)),
          delay_(2 * mean / std::max(mean.squaredNorm(), 1.0)),
          time_(time)
    {
    }

    Vec3 at(const Vec3& place) const
    {
        const double phase = time_ - place.dot(delay_);
        return (1 + 0.15 * wave(0.27 * phase)) * mean_ +
               0.25 * wave(1.43 * phase + 0.32 * place.y()) * sideways_;
    }

private:
    /// Two parabolas, near enough to sin(2 pi turns). Unlike std::sin, it is the same on every system.
    static double wave(double turns)
    {
        const double x = turns - std::floor(turns) - 0.5;
        return 8 * x * (2 * std::abs(x) - 1);
    }

    Vec3 mean_;
    Vec3 sideways_;
    Vec3 delay_;
    double time_;
};

/// Air that meets a triangle of area A at the speed u, u_n of it along the normal, presses with
///
///     F = rho/2 A u u_n
///
/// and rubs along it with a twentieth of that strength.
void blowOnCloth(World& world, const Cloth& cloth, const Wind& wind, double dt)
{
    constexpr double rubbing = 0.05;
    for (const Triangle& triangle : cloth.triangles) {
        const Particle& a = world.particles[triangle[0]];
        const Particle& b = world.particles[triangle[1]];
        const Particle& c = world.particles[triangle[2]];
        const Vec3 twiceArea = (b.x - a.x).cross(c.x - a.x);
        const Vec3 normal = twiceArea.normalized();
        const Vec3 u = wind.at(a.x) - (a.v + b.v + c.v) / 3;

        // The share of u that each corner takes on. Six triangles meet there, and must not overshoot
        // together.
        const double share =
            std::min(airDensity / 4 * twiceArea.norm() * u.norm() * dt / (3 * cloth.particleMass), 1.0 / 6);
        const Vec3 gain = share * (normal.dot(u) * normal + rubbing * u);
        for (const int corner : triangle)
            if (world.particles[corner].inverseMass > 0)
                world.particles[corner].xPrev -= dt * gain;
    }
}

/// The same law, for the part of u that is across the rope, on its length times its thickness.
void blowOnRope(World& world, const Cloth& rope, const Wind& wind, double dt)
{
    for (const auto& [a, b] : rope.edges) {
        const Vec3 along = (world.particles[b].x - world.particles[a].x).normalized();
        Vec3 u = wind.at(world.particles[a].x) - (world.particles[a].v + world.particles[b].v) / 2;
        u -= u.dot(along) * along;
        const double area = 2 * rope.radius * rope.spacing[0];
        const double share = std::min(airDensity / 2 * area * u.norm() * dt / (2 * rope.particleMass), 0.5);
        world.nudge(a, share * u);
        world.nudge(b, share * u);
    }
}

} // namespace

void blowWindOnCloth(World& world, const StepInput& input)
{
    constexpr double gustSeconds = 2;
    const double age = (world.time - world.gust.start) / gustSeconds;
    const Vec3 gust = std::max(0.0, 4 * age * (1 - age)) * world.gust.wind;
    for (const Cloth& cloth : world.cloths) {
        if (!cloth.wind && gust.isZero(0))
            continue;
        const Wind wind(cloth.wind.value_or(Vec3::Zero()) + gust, world.time);
        (cloth.isRope() ? blowOnRope : blowOnCloth)(world, cloth, wind, input.dt);
    }
}

} // namespace dtlab
