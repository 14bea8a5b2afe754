#include "core/engine/contact/solver.h"

#include "core/base/hot.h"
#include "core/engine/contact/prepare.h"
#include "core/engine/particles/coupling.h"

#include <algorithm>

namespace dtlab {
namespace {

/// A manifold while it is being solved, with copies of its two bodies' velocities, or of their push
/// velocities. The compiler can keep copies in registers. The destructor writes them back.
class ContactConstraint {
public:
    ContactConstraint(World& world, Manifold& contact, Velocity Body::* which = &Body::velocity)
        : manifold(contact),
          a(world.bodies[contact.a].*which),
          b(world.bodies[contact.b].*which),
          bodyA_(world.bodies[contact.a]),
          bodyB_(world.bodies[contact.b]),
          which_(which)
    {
    }
    ContactConstraint(const ContactConstraint&) = delete;
    ContactConstraint& operator=(const ContactConstraint&) = delete;
    ~ContactConstraint()
    {
        bodyA_.*which_ = a;
        bodyB_.*which_ = b;
    }

    /// v += M^-1 J' lambda, with one impulse lambda for each point.
    void applyNormalImpulses(const Vec4& lambda)
    {
        const Vec3 linear = lambda.sum() * manifold.normal;
        bodyA_.applyImpulse(a, -linear, -(manifold.angularJacobianA * lambda));
        bodyB_.applyImpulse(b, linear, manifold.angularJacobianB * lambda);
    }

    /// An impulse at the centre of the patch, and an angular one about the normal.
    void applyFrictionImpulses(const Vec3& impulse, double twist)
    {
        const Vec3 couple = twist * manifold.normal;
        bodyA_.applyImpulse(a, -impulse, -(manifold.armA.cross(impulse) + couple));
        bodyB_.applyImpulse(b, impulse, manifold.armB.cross(impulse) + couple);
    }

    Manifold& manifold;
    Velocity a;
    Velocity b;

private:
    Body& bodyA_;
    Body& bodyB_;
    Velocity Body::* which_;
};

/// Non-penetration. With the points' normal velocities u, their accumulated impulses lambda, and
/// K = J M^-1 J':
///
///     lambda += K^-1 (bias - u),   lambda >= 0
///
/// It is the accumulated impulse that must not be negative, so an iteration can take back what an earlier
/// one overdid. The points are solved as one block. One by one, the first would tip the box before the
/// others could hold it, and a tall stack would sway. If some lambda would be negative, that point is
/// lifting off, and the block falls back on projected Gauss-Seidel.
void solveNormal(ContactConstraint& constraint, const Vec4& bias, Vec4& accumulated)
{
    constexpr int fallbackIterations = 4; // Few, because the solver's own iterations come back to it.
    const Manifold& manifold = constraint.manifold;
    Vec4 error = bias - normalVelocities(manifold, constraint.a, constraint.b);

    Vec4 lambda = accumulated + manifold.effectiveMass * error;
    if (lambda.minCoeff() < 0) {
        lambda = accumulated;
        for (int iteration = 0; iteration < fallbackIterations; ++iteration) {
            for (int i = 0; i < manifold.count; ++i) {
                const double dLambda = std::max(error[i] / manifold.k(i, i), -lambda[i]);
                lambda[i] += dLambda;
                error -= dLambda * manifold.k.col(i);
            }
        }
    }
    constraint.applyNormalImpulses(lambda - accumulated);
    accumulated = lambda;
}

/// Coulomb friction. The accumulated impulse lambda stops the tangential velocity u if it can, but must stay
/// inside the friction cone of the normal impulses:
///
///     lambda -= K^-1 u,   |lambda| <= mu sum(lambda_n)
///
/// Twisting about the normal is stopped likewise, up to that limit times the radius of the patch.
void solveFriction(ContactConstraint& constraint)
{
    Manifold& manifold = constraint.manifold;
    const Vec3& normal = manifold.normal;
    const double limit = manifold.friction * manifold.normalImpulse.sum();
    const Vec3 u = constraint.b.at(manifold.armB) - constraint.a.at(manifold.armA);

    Vec3 lambda = manifold.frictionImpulse - manifold.stickingMass * u;
    if (lambda.squaredNorm() > limit * limit) {
        // Sliding friction must point straight against u. A matrix would turn it, so a scalar mass is used.
        lambda = manifold.frictionImpulse - manifold.slidingMass * (u - normal.dot(u) * normal);
        if (const double size = lambda.norm(); size > limit)
            lambda *= limit / size;
    }

    const double twistLimit = limit * manifold.patchRadius;
    const double spin = normal.dot(constraint.b.w - constraint.a.w);
    const double twist =
        std::max(-twistLimit, std::min(manifold.twistImpulse - manifold.twistMass * spin, twistLimit));

    constraint.applyFrictionImpulses(lambda - manifold.frictionImpulse, twist - manifold.twistImpulse);
    manifold.frictionImpulse = lambda;
    manifold.twistImpulse = twist;
}

} // namespace

/// Warm starting: applies the impulses that were carried over from the last sub-step, before the first
/// iteration. At rest they are already the answer, so the iterations need only correct what has changed.
void warmStart(World& world, const StepInput& /*input*/)
{
    for (Manifold& manifold : world.manifolds) {
        ContactConstraint constraint(world, manifold);
        constraint.applyNormalImpulses(manifold.normalImpulse);
        constraint.applyFrictionImpulses(manifold.frictionImpulse, manifold.twistImpulse);
    }
}

/// One iteration of sequential impulses over the contacts between rigid bodies. Each constraint, with its
/// relative velocity u and its accumulated impulse lambda, does
///
///     lambda += effective mass × (bias - u),   clamped to what a contact can exert
///
/// and applies the change in lambda to both bodies. The constraint that is solved last is satisfied best,
/// so non-penetration comes after friction.
DTLAB_HOT void solveManifolds(World& world, const StepInput& /*input*/)
{
    for (Manifold& manifold : world.manifolds) {
        ContactConstraint constraint(world, manifold);
        solveFriction(constraint);
        solveNormal(constraint, manifold.biasVelocity, manifold.normalImpulse);
    }
}

/// Adds up the upward impulse of all contacts on the bodies that are awake, and their weight m g dt. At rest
/// the two must be equal, which is a test of the solver. This stage only measures, and changes no motion.
void measureSupport(World& world, const StepInput& input)
{
    // A body on a spring is left out, because the spring carries part of its weight.
    const auto counts = [&](const Body& body) {
        return body.moves() && body.force == body.mass * world.gravity;
    };
    StepTotals& totals = world.lastStep;
    for (const Body& body : world.bodies)
        totals.weight -= counts(body) ? body.force.y() * input.dt : 0;
    // Between two bodies that both count, the impulses cancel.
    for (const Manifold& manifold : world.manifolds) {
        const double onB = manifold.normalImpulse.sum() * manifold.normal.y() + manifold.frictionImpulse.y();
        totals.support +=
            (counts(world.bodies[manifold.b]) ? onB : 0) - (counts(world.bodies[manifold.a]) ? onB : 0);
    }
    for (const ParticleContact& contact : world.particleContacts) {
        const double onPoint =
            (contact.normalImpulse * contact.normal + contact.frictionImpulse + contact.implicitImpulse).y();
        const Body& body = world.bodies[contact.body];
        totals.support -= counts(body) && affectsBody(world, body) ? onPoint : 0;
        totals.support += contact.isPinched() && counts(world.bodies[contact.backBody]) ? onPoint : 0;
    }
}

/// The work of applyRestitution, for points that approached faster than `threshold` and were stopped. The
/// velocity that external forces added in the last `forceTime` seconds does not count as approach.
void applyRestitutionAbove(double threshold, double forceTime, World& world)
{
    for (Manifold& manifold : world.manifolds) {
        const Body& a = world.bodies[manifold.a];
        const Body& b = world.bodies[manifold.b];
        const double e = std::max(a.restitution, b.restitution);
        const double fromForces =
            forceTime * manifold.normal.dot(b.inverseMass * b.force - a.inverseMass * a.force);
        const Vec4 uBefore = manifold.initialVelocity.array() - fromForces;
        const auto isImpact = uBefore.array() < -threshold && manifold.normalImpulse.array() > 0;
        if (e == 0 || !isImpact.any())
            continue;
        Vec4 accumulated = manifold.normalImpulse;
        ContactConstraint constraint(world, manifold);
        solveNormal(constraint, isImpact.select(-e * uBefore, manifold.biasVelocity), accumulated);
        manifold.normalImpulse.setZero(); // An impact happens once, so it must not be warm started.
    }
}

/// Newton's law of restitution, for the normal velocity u and the coefficient e:
///
///     u_after = -e u_before
///
/// Gravity alone closes a resting contact at g dt in every sub-step. If that bounced, nothing would ever
/// settle, and a perfect ball would rise higher each time. So it is left out of u_before, and slow contacts
/// do not bounce at all.
void applyRestitution(World& world, const StepInput& input)
{
    constexpr double restitutionThreshold = 1; // m/s: the speed of a fall from 5 cm.
    applyRestitutionAbove(restitutionThreshold, input.dt, world);
}

/// Pushes penetrating bodies out by split impulses. The normal constraints are solved a second time, on
/// separate push velocities, with the bias that addBias set aside. A push velocity moves its body in this
/// sub-step and is then dropped, so removing a penetration adds no kinetic energy.
void solvePenetration(World& world, const StepInput& /*input*/)
{
    if (std::ranges::none_of(world.manifolds,
                             [](const Manifold& manifold) { return manifold.pushBias.maxCoeff() > 0; }))
        return;
    for (int iteration = 0; iteration < world.settings.iterations; ++iteration) {
        for (Manifold& manifold : world.manifolds) {
            ContactConstraint constraint(world, manifold, &Body::pushVelocity);
            solveNormal(constraint, manifold.pushBias, manifold.pushImpulse);
        }
    }
}

} // namespace dtlab
