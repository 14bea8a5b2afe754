#pragma once

#include "core/engine/contact/prepare.h"

#include <algorithm>

// How one manifold is solved, as if it were alone.

namespace dtlab {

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
inline void solveNormal(ContactConstraint& constraint, const Vec4& bias, Vec4& accumulated)
{
    constexpr int fallbackIterations = 4; // Few, because the solver's own iterations come back to it.
    const Manifold& manifold = constraint.manifold;
    Vec4 error = bias - normalVelocities(manifold, constraint.a, constraint.b);

    if (accumulated.isZero(0) && manifold.pointMass.cwiseProduct(error).maxCoeff() <= 0)
        return; // It neither pushes nor needs to.

    Vec4 lambda = accumulated + manifold.effectiveMass * error;
    if (lambda.minCoeff() < 0) {
        lambda = accumulated;
        for (int iteration = 0; iteration < fallbackIterations; ++iteration) {
#pragma GCC unroll 4 // So that lambda and error can stay in the processor's registers.
            for (int i = 0; i < maxManifoldPoints; ++i) {
                const double dLambda = std::max(manifold.pointMass[i] * error[i], -lambda[i]);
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
/// Twisting about the normal is stopped likewise, up to that limit times the radius of the patch. A surface
/// velocity would make it a conveyor belt: u is then measured against that.
inline void solveFriction(ContactConstraint& constraint, const Vec3& surfaceVelocity = Vec3::Zero())
{
    Manifold& manifold = constraint.manifold;
    const Vec3& normal = manifold.normal;
    const double limit = manifold.friction * manifold.normalImpulse.sum();
    if (limit == 0 && manifold.frictionImpulse.isZero(0) && manifold.twistImpulse == 0)
        return;
    const Vec3 u = constraint.b.at(manifold.armB) - constraint.a.at(manifold.armA) - surfaceVelocity;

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

} // namespace dtlab
