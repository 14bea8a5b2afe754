#include "core/engine/cloth/knots.h"

#include <algorithm>

namespace dtlab {
namespace {

/// A tether for a body: a joint that keeps its knot no further from the rope's next hold than the rope
/// between them is long. The links cannot do that alone, because ten grams of rope pass on little of the pull
/// of a tonne in one iteration. The next hold is a pin, or the knot at the other end.
void addBodyTether(Knot& knot, const Cloth& rope, std::optional<int> otherBody, World& world)
{
    const int direction = knot.particle == rope.first ? 1 : -1;
    const int otherEnd = knot.particle + direction * (rope.size - 1);
    int hold = knot.particle;
    while (hold != otherEnd && world.particles[hold].inverseMass > 0)
        hold += direction;
    const bool isPin = world.particles[hold].inverseMass == 0;
    // Between two knots one tether is enough, so only the first end adds it.
    if (hold == knot.particle || (!isPin && (!otherBody || direction < 0)))
        return;
    const JointSpec spec{.kind = JointKind::Distance, .a = knot.body, .b = isPin ? std::nullopt : otherBody};
    knot.tether = static_cast<int>(world.joints.size());
    knot.hold = hold;
    world.joints.push_back(
        makeJoint(spec, {world.particles[knot.particle].x, world.particles[hold].x}, world.bodies));
    world.joints.back().isRope = true;
}

} // namespace

/// Ties the ends of a rope, which has just been made, to the bodies that its description names.
void addKnots(const RopeSpec& spec, const Cloth& rope, World& world)
{
    const auto tie = [&](const RopeEnd& end, int particle, const RopeEnd& otherEnd) {
        if (!end.body || world.bodies[*end.body].fixed)
            return;
        Body& body = world.bodies[*end.body];
        body.isAttached = true;
        Knot& knot =
            world.knots.emplace_back(Knot{particle, *end.body, body.toLocal(world.particles[particle].x)});
        if (spec.tethers && spec.hasLinks && rope.links.front().compliance == 0)
            addBodyTether(knot, rope, otherEnd.body, world);
    };
    tie(spec.from, rope.first, spec.to);
    tie(spec.to, rope.first + rope.size - 1, spec.from);
}

/// A tether takes the tension T off the links, and without it the rope would sag beside its load. On a real
/// rope, tension pulls each link of length l into line, like a spring on the part d of it that lies across
/// the rope:
///
///     F = -(T / l) d
///
/// This stage puts that spring back, as an XPBD constraint with the compliance l / T.
void straightenTautRopes(World& world, const StepInput& input)
{
    for (const Knot& knot : world.knots) {
        if (knot.tether < 0 || world.joints[knot.tether].impulse[Joint::lastRow] == 0)
            continue;
        const Joint& tether = world.joints[knot.tether];
        const double tension = -tether.impulse[Joint::lastRow] / tether.impulseStep;
        const auto [first, last] = std::minmax(knot.particle, knot.hold);
        const double alphaTilde = tether.length / (last - first) / (tension * input.dt * input.dt);
        const Vec3 along = (world.particles[last].x - world.particles[first].x).normalized();
        for (int i = first; i < last; ++i) {
            Particle& a = world.particles[i];
            Particle& b = world.particles[i + 1];
            const Vec3 d = b.x - a.x - along.dot(b.x - a.x) * along;
            const Vec3 lambda = d / (a.inverseMass + b.inverseMass + alphaTilde);
            a.x += a.inverseMass * lambda;
            b.x -= b.inverseMass * lambda;
        }
        world.lastStep.work.solves += last - first;
    }
}

/// A knot is solved as a contact between the end of a rope and a body: one that can pull as well as push, and
/// that never slips. Its normal leads from the body's point to the rope's, and its separation is the gap
/// between them, which the solver then closes within the sub-step.
void tieKnots(World& world, const StepInput& /*input*/)
{
    for (const Knot& knot : world.knots) {
        const Body& body = world.bodies[knot.body];
        const Vec3& end = world.particles[knot.particle].xPrev;
        const Vec3 apart = end - body.toWorld(knot.point);
        world.particleContacts.push({.particles = {knot.particle},
                                     .body = knot.body,
                                     .normal = apart.isZero(0) ? Vec3::UnitY() : Vec3(apart.normalized()),
                                     .arm = end - body.x,
                                     .separation = apart.norm(),
                                     .isKnot = true});
    }
}

} // namespace dtlab
