#include "core/engine/cloth/constraints.h"

#include "core/base/hot.h"

#include <cmath>
#include <ranges>

namespace dtlab {
namespace {

/// XPBD, for a link that is C too long, with compliance alpha, between inverse masses wa and wb:
///
///     d(lambda) = -(C + alpha/dt^2 lambda) / (wa + wb + alpha/dt^2)
///
/// and each end moves along the link by its w times that. Thanks to lambda, more passes make
/// the link more accurate, not stiffer. Returns the new lambda.
double projectLink(const Link& link, double lambda, std::vector<Particle>& particles, double perDtSquared)
{
    Particle& a = particles[link.a];
    Particle& b = particles[link.b];
    const Vec3 apart = b.x - a.x;
    const double softness = link.compliance * perDtSquared;
    const double divisor = (a.inverseMass + b.inverseMass + softness) * apart.squaredNorm();
    if (divisor == 0)
        return lambda;
    // The root and the division are slow. Written so, neither waits for the other.
    const double length = apart.norm();
    const double changePerLength =
        (link.length - length - (lambda == 0 ? 0 : softness * lambda)) * (length * (1 / divisor));
    a.x -= a.inverseMass * changePerLength * apart;
    b.x += b.inverseMass * changePerLength * apart;
    return lambda + changePerLength * length;
}

/// Plain PBD removes a fixed share of the error in each pass. That is XPBD with no memory and no
/// regard for dt, so it grows stiffer with every pass and sub-step. The share is tuned, as one
/// would tune it by hand, to look right at the usual settings: one pass, 480 times a second.
void projectLinks(Cloth& cloth, std::vector<Particle>& particles, int pass, int passes, double dt)
{
    const bool plain = cloth.model == ClothModel::Pbd;
    const double perDtSquared = plain ? 480 * 480 : 1 / (dt * dt);
    // The threads come last, so that they are what holds best.
    const auto links = cloth.links | std::views::reverse;
    if (plain || passes == 1) // A single pass has nothing to remember either.
        for (const Link& link : links)
            projectLink(link, 0, particles, perDtSquared);
    else
        for (Link& link : links)
            link.lambda = projectLink(link, pass == 0 ? 0 : link.lambda, particles, perDtSquared);
}

void projectTether(const Tether& tether, std::vector<Particle>& particles)
{
    const Vec3& pin = particles[tether.pin].x;
    Vec3& x = particles[tether.particle].x;
    if (const double squared = (x - pin).squaredNorm(); squared > tether.length * tether.length)
        x = pin + tether.length / std::sqrt(squared) * (x - pin);
}

} // namespace

/// An explicit force, so the cloth explodes unless dt < 2/omega for its fastest vibration.
void pullClothSprings(World& world, const StepInput& input)
{
    for (const Cloth& cloth : world.cloths) {
        if (cloth.model != ClothModel::Springs)
            continue;
        for (const Link& link : cloth.links) {
            const Vec3 force = link.springForce(world.particles);
            Particle& a = world.particles[link.a];
            Particle& b = world.particles[link.b];
            a.x += input.dt * input.dt * a.inverseMass * force;
            b.x -= input.dt * input.dt * b.inverseMass * force;
        }
    }
}

DTLAB_HOT void projectCloth(World& world, const StepInput& input)
{
    for (Cloth& cloth : world.cloths) {
        if (cloth.model == ClothModel::Springs)
            continue;
        for (int pass = 0; pass < world.settings.clothIterations; ++pass) {
            for (const Tether& tether : cloth.tethers)
                projectTether(tether, world.particles);
            projectLinks(cloth, world.particles, pass, world.settings.clothIterations, input.dt);
        }
    }
}

} // namespace dtlab
