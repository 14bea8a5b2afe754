#include "core/engine/cloth/motion.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

namespace dtlab {
namespace {

/// XPBD, for a link that is C too long, with compliance alpha, between inverse masses wa and wb:
///
///     d(lambda) = -(C + alpha/dt^2 lambda) / (wa + wb + alpha/dt^2)
///
/// and each end moves along the link by its w times that. Thanks to lambda, more passes make
/// the link more accurate, not stiffer.
void projectLink(Link& link, Particle& a, Particle& b, double perDtSquared)
{
    const Vec3 apart = b.x - a.x;
    const double length = apart.norm();
    const double softness = link.compliance * perDtSquared;
    const double divisor = (a.inverseMass + b.inverseMass + softness) * length;
    if (divisor == 0)
        return;
    const double changePerLength = -(length - link.length + softness * link.lambda) / divisor;
    link.lambda += changePerLength * length;
    a.x -= a.inverseMass * changePerLength * apart;
    b.x += b.inverseMass * changePerLength * apart;
}

void projectTether(const Tether& tether, std::vector<Particle>& particles)
{
    const Vec3& pin = particles[tether.pin].x;
    Vec3& x = particles[tether.particle].x;
    if (const double squared = (x - pin).squaredNorm(); squared > tether.length * tether.length)
        x = pin + tether.length / std::sqrt(squared) * (x - pin);
}

/// A steady wind would hold a flag flat. This one swells and veers, in waves that travel with it.
Vec3 gustingWind(const Vec3& mean, const Vec3& place, double time)
{
    const double phase = time - 2 * place.dot(mean) / std::max(mean.squaredNorm(), 1.0);
    const Vec3 sideways = Vec3::UnitY().cross(mean);
    return (1 + 0.15 * std::sin(1.7 * phase)) * mean + 0.25 * std::sin(9 * phase + 2 * place.y()) * sideways;
}

} // namespace

/// x - xPrev is a velocity times the last sub-step, and that velocity belongs to the middle of it.
/// Scaling it is not quite enough: the middle of the new sub-step comes sooner or later, and gravity
/// acts for the difference.
void rescaleClothHistory(World& world, const StepInput& input)
{
    const double dt = input.dt;
    const double dtPrev = std::exchange(world.lastSubstep, dt);
    if (dt == dtPrev)
        return;
    for (Particle& p : world.particles) {
        if (p.inverseMass == 0)
            continue;
        const Vec3 v = dtPrev == 0 ? p.v : Vec3((p.x - p.xPrev) / dtPrev + (dtPrev - dt) / 2 * world.gravity);
        p.xPrev = p.x - dt * v;
    }
}

/// Air that meets a triangle of area A at the speed u, u_n of it along the normal, presses with
///
///     F = rho/2 A u u_n
///
/// and rubs along it with a twentieth of that strength.
void blowWind(World& world, const StepInput& input)
{
    constexpr double airDensity = 1.2;
    constexpr double rubbing = 0.05;
    for (const Cloth& cloth : world.cloths) {
        if (!cloth.wind)
            continue;
        for (const Triangle& triangle : cloth.triangles) {
            const Particle& a = world.particles[triangle[0]];
            const Particle& b = world.particles[triangle[1]];
            const Particle& c = world.particles[triangle[2]];
            const Vec3 twiceArea = (b.x - a.x).cross(c.x - a.x);
            const Vec3 normal = twiceArea.normalized();
            const Vec3 u = gustingWind(*cloth.wind, a.x, world.time) - (a.v + b.v + c.v) / 3;

            // The share of u that each corner takes on. Six triangles meet there, and must not overshoot
            // together.
            const double share = std::min(
                airDensity / 4 * twiceArea.norm() * u.norm() * input.dt / (3 * cloth.particleMass), 1.0 / 6);
            const Vec3 gain = share * (normal.dot(u) * normal + rubbing * u);
            for (const int corner : triangle)
                if (world.particles[corner].inverseMass > 0)
                    world.particles[corner].xPrev -= input.dt * gain;
        }
    }
}

///     x(n+1) = 2 x(n) - x(n-1) + dt^2 g
void predictCloth(World& world, const StepInput& input)
{
    for (const Cloth& cloth : world.cloths) {
        const double kept = std::exp(-cloth.drag * input.dt);
        for (Particle& p : world.particlesOf(cloth)) {
            if (p.inverseMass == 0)
                continue;
            const Vec3 next = p.x + kept * (p.x - p.xPrev) + input.dt * input.dt * world.gravity;
            p.xPrev = p.x;
            p.x = next;
        }
    }
}

void projectCloth(World& world, const StepInput& input)
{
    const double perDtSquared = 1 / (input.dt * input.dt);
    for (Cloth& cloth : world.cloths) {
        for (Link& link : cloth.links)
            link.lambda = 0;
        for (int pass = 0; pass < world.settings.clothIterations; ++pass) {
            for (const Tether& tether : cloth.tethers)
                projectTether(tether, world.particles);
            // The weave comes last, so that it is what holds best.
            for (Link& link : cloth.links | std::views::reverse)
                projectLink(link, world.particles[link.a], world.particles[link.b], perDtSquared);
        }
    }
}

void deriveClothVelocities(World& world, const StepInput& input)
{
    for (Particle& p : world.particles)
        p.v = (p.x - p.xPrev) / input.dt;
}

/// Verlet has no velocity to keep a contact's impulse in. Unless it is written into the two
/// positions, the next prediction knows nothing of it.
void writeBackClothHistory(World& world, const StepInput& input)
{
    for (Particle& p : world.particles) {
        p.x = p.xPrev + input.dt * p.v + p.push;
        p.xPrev = p.x - input.dt * p.v;
        p.push.setZero();
    }
}

} // namespace dtlab
