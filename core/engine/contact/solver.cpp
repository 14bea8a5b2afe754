#include "core/engine/contact/solver.h"

#include "core/base/hot.h"
#include "core/engine/contact/prepare.h"
#include "core/engine/particles/coupling.h"

#include <algorithm>

namespace dtlab {
namespace {

/// The two bodies of a manifold, with copies of the twists that an impulse changes. On copies, the
/// compiler can work in registers; they are written back when the touch ends.
class Touch {
public:
    Touch(World& world, Manifold& touching, Twist Body::* which = &Body::velocity)
        : manifold(touching),
          a(world.bodies[touching.a].*which),
          b(world.bodies[touching.b].*which),
          bodyA_(world.bodies[touching.a]),
          bodyB_(world.bodies[touching.b]),
          which_(which)
    {
    }
    Touch(const Touch&) = delete;
    Touch& operator=(const Touch&) = delete;
    ~Touch()
    {
        bodyA_.*which_ = a;
        bodyB_.*which_ = b;
    }

    void press(const Vec4& impulses)
    {
        const Vec3 linear = impulses.sum() * manifold.normal;
        bodyA_.kick(a, -linear, -(manifold.leverA * impulses));
        bodyB_.kick(b, linear, manifold.leverB * impulses);
    }

    void rub(const Vec3& impulse, double twisting)
    {
        const Vec3 couple = twisting * manifold.normal;
        bodyA_.kick(a, -impulse, -(manifold.armA.cross(impulse) + couple));
        bodyB_.kick(b, impulse, manifold.armB.cross(impulse) + couple);
    }

    Manifold& manifold;
    Twist a;
    Twist b;

private:
    Body& bodyA_;
    Body& bodyB_;
    Twist Body::* which_;
};

/// Makes every point part at least at its target speed, by impulses whose totals never pull.
///
/// The four points are solved as one block. Taken one by one, the first would tip the box before
/// the others could hold it, and a tall stack would sway.
void solveNormal(Touch& touch, const Vec4& target, Vec4& total)
{
    const Manifold& manifold = touch.manifold;
    Vec4 missing = target - partingSpeeds(manifold, touch.a, touch.b);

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
void solveFriction(Touch& touch)
{
    Manifold& manifold = touch.manifold;
    const Vec3& normal = manifold.normal;
    const double limit = manifold.friction * manifold.impulse.sum();
    const Vec3 slip = touch.b.at(manifold.armB) - touch.a.at(manifold.armA);

    Vec3 next = manifold.frictionImpulse - manifold.stickMass * slip;
    if (next.squaredNorm() > limit * limit) {
        // Sliding friction must point straight against the slip, so here one mass serves all directions.
        next = manifold.frictionImpulse - manifold.slideMass * (slip - normal.dot(slip) * normal);
        if (const double size = next.norm(); size > limit)
            next *= limit / size;
    }

    const double twistLimit = limit * manifold.patchRadius;
    const double spin = normal.dot(touch.b.w - touch.a.w);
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
        Touch touch(world, manifold);
        touch.press(manifold.impulse);
        touch.rub(manifold.frictionImpulse, manifold.twistImpulse);
    }
}

DTLAB_HOT void relaxManifolds(World& world)
{
    for (Manifold& manifold : world.manifolds) {
        Touch touch(world, manifold);
        solveFriction(touch);
        solveNormal(touch, manifold.leastSpeed, manifold.impulse); // Last, because not sinking matters most.
    }
}

void addUpSupport(World& world, const StepInput& input)
{
    // Not those on a spring, which takes a share of the weight that no contact knows of.
    const auto counts = [&](const Body& body) {
        return body.moves() && body.force == body.mass * world.gravity;
    };
    StepTally& tally = world.lastStep;
    for (const Body& body : world.bodies)
        tally.weight -= counts(body) ? body.force.y() * input.dt : 0;
    // Between two that count, the impulses cancel.
    for (const Manifold& manifold : world.manifolds) {
        const double onB = manifold.impulse.sum() * manifold.normal.y() + manifold.frictionImpulse.y();
        tally.support +=
            (counts(world.bodies[manifold.b]) ? onB : 0) - (counts(world.bodies[manifold.a]) ? onB : 0);
    }
    for (const ParticleContact& contact : world.particleContacts) {
        const double onPoint =
            (contact.impulse * contact.normal + contact.frictionImpulse + contact.implicitImpulse).y();
        const Body& body = world.bodies[contact.body];
        tally.support -= counts(body) && pushesBody(world, body) ? onPoint : 0;
        tally.support += contact.isPinched() && counts(world.bodies[contact.behind]) ? onPoint : 0;
    }
}

void bounceFasterThan(double slowest, double forcesActedFor, World& world)
{
    for (Manifold& manifold : world.manifolds) {
        const Body& a = world.bodies[manifold.a];
        const Body& b = world.bodies[manifold.b];
        const double restitution = std::max(a.restitution, b.restitution);
        const double gained =
            forcesActedFor * manifold.normal.dot(b.inverseMass * b.force - a.inverseMass * a.force);
        const Vec4 arrival = manifold.arrivalSpeed.array() - gained;
        const auto hit = arrival.array() < -slowest && manifold.impulse.array() > 0;
        if (restitution == 0 || !hit.any())
            continue;
        // A bounce happens once, so its impulse is kept out of the next warm start.
        Vec4 total = manifold.impulse;
        Touch touch(world, manifold);
        solveNormal(touch, hit.select(-restitution * arrival, manifold.leastSpeed), total);
        manifold.impulse.setZero();
    }
}

/// Gravity alone closes a resting contact at g dt. If that bounced, nothing would ever settle, and
/// a perfect ball would rise higher each time. So it is left out, and slow contacts do not bounce at all.
void bounce(World& world, const StepInput& input)
{
    constexpr double slowest = 1; // m/s
    bounceFasterThan(slowest, input.dt, world);
}

void pushOut(World& world, const StepInput& /*input*/)
{
    if (std::ranges::none_of(world.manifolds,
                             [](const Manifold& manifold) { return manifold.pushSpeed.maxCoeff() > 0; }))
        return;
    for (int pass = 0; pass < world.settings.iterations; ++pass) {
        for (Manifold& manifold : world.manifolds) {
            Touch touch(world, manifold, &Body::push);
            solveNormal(touch, manifold.pushSpeed, manifold.pushImpulse);
        }
    }
}

} // namespace dtlab
