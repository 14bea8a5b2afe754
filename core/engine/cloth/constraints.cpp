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
/// Returns dLambda.
double projectLink(Particle& a, Particle& b, double restLength, double alphaTilde, double lambda)
{
    const double wA = a.inverseMass;
    const double wB = b.inverseMass;
    const Vec3 d = b.x - a.x;
    const double length = d.norm();
    if (length == 0 || wA + wB + alphaTilde == 0)
        return 0;
    const double effectiveMass = 1 / (wA + wB + alphaTilde);
    const double c = length - restLength;
    const double dLambda = effectiveMass * (-c - alphaTilde * lambda);
    const Vec3 n = d * (1 / length);
    a.x -= wA * dLambda * n;
    b.x += wB * dLambda * n;
    return dLambda;
}

/// One iteration over a cloth's links. Plain PBD removes a fixed fraction of each link's error. That is XPBD
/// with lambda = 0 and a made-up dt, so the cloth grows stiffer with every iteration and every sub-step.
void projectLinks(auto&& links, const Cloth& cloth, std::span<Particle> particles, int iteration, double dt)
{
    const double perDtSquared = 1 / complianceTimeSquared(cloth, dt);
    const auto project = [&](const Link& link, double lambda) {
        return projectLink(particles[link.a], particles[link.b], link.restLength,
                           link.compliance * perDtSquared, lambda);
    };
    if (iteration == 0)
        for (Link& link : links)
            link.lambda = project(link, 0);
    else if (cloth.model == ClothModel::Pbd) // It adds up lambda only so that the tension can be measured.
        for (Link& link : links)
            link.lambda += project(link, 0);
    else
        for (Link& link : links)
            link.lambda += project(link, link.lambda);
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
    for (const int iteration : iterations(world.settings.clothIterations, input.observer)) {
        for (Cloth& cloth : world.cloths) {
            if (cloth.hasSprings)
                continue;
            for (const Tether& tether : inTurn(cloth.tethers, input.observer))
                projectTether(tether, world.particles);
            // In reverse, the structural links are solved last, and so are satisfied best. A link is so quick
            // to solve that testing for an observer at each one would slow the loop, so that is tested once.
            const auto links = cloth.links | std::views::reverse;
            if (input.observer)
                projectLinks(inTurn(links, input.observer), cloth, world.particles, iteration, input.dt);
            else
                projectLinks(links, cloth, world.particles, iteration, input.dt);
            cloth.work.solves += std::ssize(cloth.tethers) + std::ssize(cloth.links);
        }
    }
}

} // namespace dtlab
