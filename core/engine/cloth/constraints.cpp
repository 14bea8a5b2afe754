#include "core/engine/cloth/constraints.h"

#include "core/base/hot.h"

#include <cmath>
#include <ranges>

namespace dtlab {
namespace {

/// XPBD, for the distance constraint C = length - restLength between particles of inverse masses wA and wB.
/// With the compliance alpha, alphaTilde = alpha / dt^2, and the unit vector n from a to b:
///
///     dLambda = (-C - alphaTilde lambda) / (wA + wB + alphaTilde)
///     xA -= wA dLambda n,   xB += wB dLambda n
///
/// lambda accumulates over the iterations, so more of them make the link more accurate, not stiffer.
/// Returns the new lambda.
double projectLink(const Link& link, double lambda, std::vector<Particle>& particles, double perDtSquared)
{
    Particle& a = particles[link.a];
    Particle& b = particles[link.b];
    const Vec3 d = b.x - a.x;
    const double alphaTilde = link.compliance * perDtSquared;
    // n is d / length, so what is needed is dLambda / length. Dividing by length^2 and multiplying by length
    // lets the division run beside the square root, instead of after it.
    const double denominator = (a.inverseMass + b.inverseMass + alphaTilde) * d.squaredNorm();
    if (denominator == 0)
        return lambda;
    const double length = d.norm();
    const double minusC = link.restLength - length;
    const double alphaTildeLambda = lambda == 0 ? 0 : alphaTilde * lambda; // Free, if the caller passes 0.
    const double dLambdaPerLength = (minusC - alphaTildeLambda) * (length * (1 / denominator));
    a.x -= a.inverseMass * dLambdaPerLength * d;
    b.x += b.inverseMass * dLambdaPerLength * d;
    return lambda + dLambdaPerLength * length;
}

/// One iteration over a cloth's links. Plain PBD removes a fixed fraction of each link's error. That is XPBD
/// with lambda = 0 and a made-up dt, so the cloth grows stiffer with every iteration and every sub-step.
void projectLinks(Cloth& cloth, std::vector<Particle>& particles, int iteration, double dt)
{
    constexpr double pbdRate = 480; // 1/s. PBD is tuned to match XPBD at the default: 8 sub-steps at 60 Hz.
    const bool isPbd = cloth.model == ClothModel::Pbd;
    const double perDtSquared = isPbd ? pbdRate * pbdRate : 1 / (dt * dt);
    // In reverse, the structural links are solved last, and so are satisfied best.
    const auto links = cloth.links | std::views::reverse;
    if (iteration == 0)
        for (Link& link : links)
            link.lambda = projectLink(link, 0, particles, perDtSquared);
    else if (isPbd) // It adds up lambda only so that the link's tension can be measured.
        for (Link& link : links)
            link.lambda += projectLink(link, 0, particles, perDtSquared);
    else
        for (Link& link : links)
            link.lambda = projectLink(link, link.lambda, particles, perDtSquared);
}

/// The inequality constraint |x - pin| <= maxLength. A particle outside that sphere is moved onto it.
void projectTether(const Tether& tether, std::vector<Particle>& particles)
{
    const Vec3& pin = particles[tether.pin].x;
    Vec3& x = particles[tether.particle].x;
    if (const double squared = (x - pin).squaredNorm(); squared > tether.maxLength * tether.maxLength)
        x = pin + tether.maxLength / std::sqrt(squared) * (x - pin);
}

} // namespace

/// For cloth made of springs: adds each link's force F to the Verlet prediction of its two particles.
///
///     x += dt^2 F / m
///
/// The force is explicit, so the cloth explodes unless dt < 2/omega for its fastest vibration.
void applyClothSprings(World& world, const StepInput& input)
{
    for (Cloth& cloth : world.cloths) {
        if (cloth.model != ClothModel::Springs)
            continue;
        cloth.work.evaluations += std::ssize(cloth.links);
        for (const Link& link : cloth.links) {
            const Vec3 force = link.springForce(world.particles);
            Particle& a = world.particles[link.a];
            Particle& b = world.particles[link.b];
            a.x += input.dt * input.dt * a.inverseMass * force;
            b.x -= input.dt * input.dt * b.inverseMass * force;
        }
    }
}

/// Position-based dynamics (PBD and XPBD): moves the predicted particles until their tethers and links have
/// the right lengths. Each constraint is projected in turn, as in Gauss-Seidel; projectLink has the formula.
/// Positions are corrected directly, so no stiffness can make this explode.
DTLAB_HOT void projectClothConstraints(World& world, const StepInput& input)
{
    for (Cloth& cloth : world.cloths) {
        if (cloth.hasSprings)
            continue;
        for (int iteration = 0; iteration < world.settings.clothIterations; ++iteration) {
            for (const Tether& tether : cloth.tethers)
                projectTether(tether, world.particles);
            projectLinks(cloth, world.particles, iteration, input.dt);
            cloth.work.solves += std::ssize(cloth.tethers) + std::ssize(cloth.links);
        }
    }
}

} // namespace dtlab
