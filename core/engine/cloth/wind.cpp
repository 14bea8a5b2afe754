#include "core/engine/cloth/wind.h"

#include <algorithm>
#include <cmath>

namespace dtlab {
namespace {

/// kg/m^3, at sea level.
constexpr double airDensity = 1.2;

/// A steady wind would hold a flag flat. This one varies in strength and direction, in two waves that travel
/// downwind at half its speed. Their numbers are chosen for looks, with frequencies that seldom line up.
class WindField {
public:
    WindField(const Vec3& mean, double time)
        : mean_(mean),
          sideways_(Vec3::UnitY().cross(mean)),
          delay_(2 * mean / std::max(mean.squaredNorm(), 1.0)),
          time_(time)
    {
    }

    Vec3 at(const Vec3& place) const
    {
        constexpr double swell = 0.15;          // Along the wind, as a fraction of its mean speed.
        constexpr double swellFrequency = 0.27; // Hz
        constexpr double veer = 0.25;           // Across the wind, likewise.
        constexpr double veerFrequency = 1.43;  // Hz
        constexpr double veerPerHeight = 0.32;  // Cycles per metre, so that a flag twists.
        const double t = time_ - place.dot(delay_);
        return (1 + swell * wave(swellFrequency * t)) * mean_ +
               veer * wave(veerFrequency * t + veerPerHeight * place.y()) * sideways_;
    }

private:
    /// Two parabolas, near enough to sin(2 pi cycles). Unlike std::sin, it is the same on every system.
    static double wave(double cycles)
    {
        const double x = cycles - std::floor(cycles) - 0.5;
        return 8 * x * (2 * std::abs(x) - 1);
    }

    Vec3 mean_;
    Vec3 sideways_;
    Vec3 delay_; ///< s/m: how much later a wave reaches a place further downwind.
    double time_;
};

/// Air of density rho meets a triangle of area A and normal n at the relative velocity u. It exerts
///
///     F = rho/2 A |u| ((u · n) n + skinFriction u)
///
/// and a third of that goes to each corner.
void applyWindToCloth(World& world, const Cloth& cloth, const WindField& wind, double dt)
{
    constexpr double skinFriction = 0.05;   // Drag along the cloth, as a fraction of the pressure across it.
    constexpr double maxFraction = 1.0 / 6; // Six triangles meet at a particle, and must not overshoot u.
    for (const Triangle& triangle : cloth.triangles) {
        const Particle& a = world.particles[triangle[0]];
        const Particle& b = world.particles[triangle[1]];
        const Particle& c = world.particles[triangle[2]];
        const Vec3 twiceArea = (b.x - a.x).cross(c.x - a.x);
        const Vec3 n = twiceArea.normalized();
        const Vec3 u = wind.at(a.x) - (a.v + b.v + c.v) / 3;

        // The fraction of u that a corner gains in dt.
        const double fraction = std::min(
            airDensity / 4 * twiceArea.norm() * u.norm() * dt / (3 * cloth.particleMass), maxFraction);
        const Vec3 dv = fraction * (n.dot(u) * n + skinFriction * u);
        world.windWork += cloth.particleMass * dv.dot(a.v + b.v + c.v + 1.5 * dv);
        for (const int corner : triangle)
            if (world.particles[corner].inverseMass > 0)
                world.particles[corner].xPrev -= dt * dv; // This is how Verlet gains velocity.
    }
}

/// A segment of rope feels F = rho/2 A |u| u, where u is the part of the relative wind that is across it,
/// and A is its length times its thickness. Half of that goes to each end.
void applyWindToRope(World& world, const Cloth& rope, const WindField& wind, double dt)
{
    constexpr double maxFraction = 1.0 / 2; // Two segments meet at a particle, and must not overshoot u.
    for (const auto& [a, b] : rope.edges) {
        const Vec3 along = (world.particles[b].x - world.particles[a].x).normalized();
        Vec3 u = wind.at(world.particles[a].x) - (world.particles[a].v + world.particles[b].v) / 2;
        u -= u.dot(along) * along;
        const double area = 2 * rope.radius * rope.spacing[0];
        const double fraction =
            std::min(airDensity / 2 * area * u.norm() * dt / (2 * rope.particleMass), maxFraction);
        world.windWork +=
            rope.particleMass * fraction * u.dot(world.particles[a].v + world.particles[b].v + fraction * u);
        world.addParticleVelocity(a, fraction * u);
        world.addParticleVelocity(b, fraction * u);
    }
}

} // namespace

/// Aerodynamic drag on each triangle of cloth and each segment of rope. It grows with the square of the
/// air's speed relative to them. The air moves with the object's own wind plus the last gust, whose strength
/// rises and falls as a parabola in time.
void applyWind(World& world, const StepInput& input)
{
    constexpr double gustDuration = 2; // s
    const double age = (world.time - world.gust.start) / gustDuration;
    const Vec3 gust = std::max(0.0, 4 * age * (1 - age)) * world.gust.wind;
    for (const Cloth& cloth : world.cloths) {
        if (!cloth.wind && gust.isZero(0))
            continue;
        const WindField wind(cloth.wind.value_or(Vec3::Zero()) + gust, world.time);
        if (cloth.isRope())
            applyWindToRope(world, cloth, wind, input.dt);
        else
            applyWindToCloth(world, cloth, wind, input.dt);
    }
}

} // namespace dtlab
