#include "core/engine/contact/solver.h"

#include "core/engine/contact/prepare.h"

#include <algorithm>

namespace dtlab {
namespace {

/// The two bodies of a manifold, and which of their twists an impulse changes.
struct Touch {
    Manifold& manifold;
    Body& a;
    Body& b;
    Twist Body::* twist;

    Touch(World& world, Manifold& touching, Twist Body::* which = &Body::velocity)
        : manifold(touching), a(world.bodies[touching.a]), b(world.bodies[touching.b]), twist(which)
    {
    }

    void press(const Vec4& impulses) const
    {
        const Vec3 linear = impulses.sum() * manifold.normal;
        a.kick(a.*twist, -linear, -(manifold.leverA * impulses));
        b.kick(b.*twist, linear, manifold.leverB * impulses);
    }

    void rub(const Vec3& impulse, double twisting) const
    {
        const Vec3 couple = twisting * manifold.normal;
        a.kick(a.*twist, -impulse, -(manifold.armA.cross(impulse) + couple));
        b.kick(b.*twist, impulse, manifold.armB.cross(impulse) + couple);
    }
};

/// Makes every point part at least at its target speed, by impulses whose totals never pull.
///
/// The four points are solved as one block. Taken one by one, the first would tip the box before
/// the others could hold it, and a tall stack would sway.
void solveNormal(const Touch& touch, const Vec4& target, Vec4& total)
{
    const Manifold& manifold = touch.manifold;
    Vec4 missing = target - partingSpeeds(manifold, touch.a.*touch.twist, touch.b.*touch.twist);
    for (int unused = manifold.count; unused < 4; ++unused)
        missing[unused] = 0;

    Vec4 next = total + manifold.inverseResponse * missing;
    if (next.minCoeff() < 0) {
        // Some point would have to pull, so it lets go. Which ones do is found by sweeping.
        next = total;
        for (int sweep = 0; sweep < 4; ++sweep) {
            for (int i = 0; i < manifold.count; ++i) {
                const double change = std::max(missing[i] / manifold.response(i, i), -next[i]);
                next[i] += change;
                missing -= change * manifold.response.col(i);
            }
        }
    }
    touch.press(next - total);
    total = next;
}

/// Coulomb's law: friction stops the slip if it can, but never exceeds mu times the normal impulse.
void solveFriction(const Touch& touch)
{
    Manifold& manifold = touch.manifold;
    const Vec3& normal = manifold.normal;
    const double limit = manifold.friction * manifold.impulse.sum();
    const Vec3 slip = touch.b.velocity.at(manifold.armB) - touch.a.velocity.at(manifold.armA);

    Vec3 next = manifold.frictionImpulse - manifold.stickMass * slip;
    if (next.squaredNorm() > limit * limit) {
        // Sliding friction must point straight against the slip, so here one mass serves all directions.
        next = manifold.frictionImpulse - manifold.slideMass * (slip - normal.dot(slip) * normal);
        if (const double size = next.norm(); size > limit)
            next *= limit / size;
    }

    const double twistLimit = limit * manifold.patchRadius;
    const double spin = normal.dot(touch.b.velocity.w - touch.a.velocity.w);
    const double nextTwist =
        std::max(-twistLimit, std::min(manifold.twistImpulse - manifold.twistMass * spin, twistLimit));

    touch.rub(next - manifold.frictionImpulse, nextTwist - manifold.twistImpulse);
    manifold.frictionImpulse = next;
    manifold.twistImpulse = nextTwist;
}

} // namespace

void warmStart(World& world, const StepInput& /*input*/)
{
    for (Manifold& manifold : world.manifolds) {
        const Touch touch(world, manifold);
        touch.press(manifold.impulse);
        touch.rub(manifold.frictionImpulse, manifold.twistImpulse);
    }
}

void relaxManifolds(World& world)
{
    for (Manifold& manifold : world.manifolds) {
        const Touch touch(world, manifold);
        solveFriction(touch);
        solveNormal(touch, manifold.leastSpeed, manifold.impulse); // Last, because not sinking matters most.
    }
}

void bounce(World& world, const StepInput& /*input*/)
{
    // Gravity alone closes a resting contact at g dt. If that bounced, nothing would ever settle.
    constexpr double slowestBounce = 1; // m/s
    for (Manifold& manifold : world.manifolds) {
        const Touch touch(world, manifold);
        const double restitution = std::max(touch.a.restitution, touch.b.restitution);
        const auto hit = manifold.arrivalSpeed.array() < -slowestBounce && manifold.impulse.array() > 0;
        if (restitution == 0 || !hit.any())
            continue;
        // A bounce happens once, so its impulse is kept out of the next warm start.
        Vec4 total = manifold.impulse;
        solveNormal(touch, hit.select(-restitution * manifold.arrivalSpeed, manifold.leastSpeed), total);
        manifold.impulse.setZero();
    }
}

void pushOut(World& world, const StepInput& /*input*/)
{
    if (std::ranges::none_of(world.manifolds,
                             [](const Manifold& manifold) { return manifold.pushSpeed.maxCoeff() > 0; }))
        return;
    for (int pass = 0; pass < world.settings.iterations; ++pass)
        for (Manifold& manifold : world.manifolds)
            solveNormal(Touch(world, manifold, &Body::push), manifold.pushSpeed, manifold.pushImpulse);
}

} // namespace dtlab
