#include "core/engine/contact/impacts.h"

#include "core/engine/collision/broad_phase.h"
#include "core/engine/contact/constraint.h"
#include "core/engine/contact/solver.h"
#include "core/engine/joints/solve_joints.h"
#include "core/engine/rigid/sleep.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace dtlab {
namespace {

/// m/s. A contact that is this near to the speed that its gap allows is left to the solver.
constexpr double nearlySolved = 0.05;
/// m. A point that is this near when another hits, hits with it.
constexpr double sameMomentGap = 1e-4;

/// A contact that closes within this sub-step, too fast to count as resting.
struct Impact {
    int manifold = 0;
    double time = 0;        ///< From the start of the sub-step.
    double restitution = 0; ///< 0 where it does not bounce.
};

/// The impacts of one sub-step.
class Impacts {
public:
    Impacts(const BounceRule& rule, World& world, double dt) : rule_(rule), world_(world), dt_(dt) {}

    /// Whether there is time for more. Among bodies that lose energy, impacts can follow each other without
    /// end, which is called inelastic collapse. What is left over goes to the solver, which does not bounce.
    bool mayGoOn() const
    {
        constexpr std::size_t baseWork = 20'000; // Solves of one manifold: about 2 ms.
        return work_ < baseWork + world_.settings.iterations * world_.manifolds.size();
    }

    std::optional<Impact> earliest()
    {
        std::optional<Impact> first;
        for (int index = 0; index < std::ssize(world_.manifolds); ++index)
            if (const std::optional<Impact> impact = impactAt(index);
                impact && (!first || impact->time < first->time))
                first = impact;
        work_ += world_.manifolds.size() / looksPerSolve;
        return first;
    }

    /// Poisson's law of restitution. An impact first compresses its contacts, until they stop closing. Then
    /// they spring back, and give e times that impulse again:
    ///
    ///     impulse = (1 + e) × the impulse that stops the approach
    ///
    /// For one contact this is Newton's law, u_after = -e u_before. For several, it cannot add energy.
    void resolve(const Impact& impact)
    {
        const Body& first = world_.bodies[world_.manifolds[impact.manifold].a];
        const double travelBefore = maxTravel(first, dt_);
        gatherGroup(impact);
        // The velocities have had this sub-step's forces. A bounce reverses that of its start, which lies
        // half a kick back, so that a perfect ball keeps its height. Any other impact leaves them to the
        // solver.
        const double forceTime = impact.restitution > 0 ? rule_.forceTime / 2 : rule_.forceTime;
        kickGroup(-forceTime);
        compress(impact.restitution > 0);
        if (impact.restitution > 0)
            springBack(impact.restitution);
        kickGroup(forceTime);
        // A lone body that the ground has not made faster stays within the bounds that were searched.
        dissolveGroup(!isAloneOverGround(world_.manifolds[impact.manifold]) ||
                      maxTravel(first, dt_) > travelBefore);
    }

private:
    /// Looking at a manifold is this much cheaper than solving it.
    static constexpr std::size_t looksPerSolve = 8;

    Vec4 velocitiesOf(const Manifold& manifold) const
    {
        return normalVelocities(manifold, world_.bodies[manifold.a].velocity,
                                world_.bodies[manifold.b].velocity);
    }

    /// The coefficient of restitution between two bodies is the greater of their own.
    double restitutionOf(const Manifold& manifold) const
    {
        return std::max(world_.bodies[manifold.a].restitution, world_.bodies[manifold.b].restitution);
    }

    /// Whether the manifold is between a body and the ground, and that body is near or joined to nothing
    /// else.
    bool isAloneOverGround(const Manifold& manifold) const
    {
        const auto hasBody = [&](const std::array<int, 2>& pair) {
            return pair[0] == manifold.a || pair[1] == manifold.a;
        };
        return manifold.b == world_.groundIndex() && world_.particles.empty() &&
               !world_.bodies[manifold.a].isAttached && std::ranges::count_if(world_.pairs, hasBody) == 1;
    }

    /// The acceleration with which forces close the contact.
    double closingAcceleration(const Manifold& manifold) const
    {
        const Body& a = world_.bodies[manifold.a];
        const Body& b = world_.bodies[manifold.b];
        return manifold.normal.dot(a.inverseMass * a.force - b.inverseMass * b.force);
    }

    /// Only a contact that forces press shut can come to rest, so the threshold applies as far as a force
    /// lies along the normal. Balls that meet in space, or side by side on a table, bounce at any speed.
    double bounceThreshold(const Manifold& manifold) const
    {
        constexpr double roundOff = 1e-4; // m/s
        double alongNormal = 0;
        for (const int index : manifold.bodies())
            if (const Body& body = world_.bodies[index]; body.moves())
                alongNormal = std::max(alongNormal, std::abs(manifold.normal.dot(body.force.normalized())));
        return std::max(alongNormal * rule_.threshold, roundOff);
    }

    /// A bounce happens at the start of the sub-step, while the gap s is still open. A body that forces
    /// accelerate by a would have gained speed on its way down, and lost it on the way back. To rise as high
    /// as it should, it leaves at the speed that it would have on passing here again:
    ///
    ///     u_after^2 = e^2 (u^2 + 2 a s) - 2 a s
    ///
    /// Returns u_after / u, or 0 if it would not come back this far.
    static double restitutionAcross(double e, double s, double u, double a)
    {
        return std::sqrt(std::clamp(e * e - (1 - e * e) * 2 * a * s / (u * u), 0.0, 1.0));
    }

    /// The first of a manifold's points to hit, if any does.
    std::optional<Impact> impactAt(int index) const
    {
        const Manifold& manifold = world_.manifolds[index];
        const double e = restitutionOf(manifold);
        const double acceleration = closingAcceleration(manifold);
        const Vec4 u = velocitiesOf(manifold);
        std::optional<Impact> first;
        for (int i = 0; i < manifold.count; ++i) {
            const double clearance = std::max(manifold.allPoints[i].separation, 0.0);
            const double approach = -u[i] - rule_.forceTime * acceleration;
            const bool isHard = approach > hardImpactSpeed && approach > clearance / dt_ + nearlySolved;
            if (!(clearance + dt_ * u[i] < 0) || (e == 0 && !isHard))
                continue;
            const bool bounces = e > 0 && approach > bounceThreshold(manifold);
            const double restitution =
                bounces ? restitutionAcross(e, clearance, approach + rule_.forceTime / 2 * acceleration,
                                            acceleration)
                        : 0;
            if (const double time = clearance / -u[i];
                (restitution > 0 || isHard) && (!first || time < first->time))
                first = {index, time, restitution};
        }
        return first;
    }

    /// Whether a manifold that touches the group belongs to it. It does if it is hit at the same moment and
    /// in the same way, as the two supports of a plank are. And it does if it is shut and cannot bounce: a
    /// box on the ground is as firm as the ground.
    bool joins(int index, const Impact& lead) const
    {
        constexpr double sameRestitution = 0.01;
        const Manifold& manifold = world_.manifolds[index];
        const bool canBounce = restitutionOf(manifold) > 0;
        const std::optional<Impact> own = impactAt(index);
        const bool isAlike = own && std::abs(own->restitution - lead.restitution) < sameRestitution;
        const Vec4 u = velocitiesOf(manifold);
        for (int i = 0; i < manifold.count; ++i) {
            const double s = manifold.allPoints[i].separation;
            const double slack =
                u[i] + rule_.forceTime * closingAcceleration(manifold) + std::max(s, 0.0) / dt_;
            const bool isShut = s < contactSlop ? u[i] < nearlySolved : std::abs(slack) < nearlySolved;
            if ((isAlike && s + lead.time * u[i] < sameMomentGap) || (isShut && !canBounce && !own))
                return true;
        }
        return false;
    }

    /// Adds a manifold to the group, and sets the least velocity that each of its points may end with. A
    /// point that bounces must stop, and one that hits later takes no part. Any other may close its gap.
    void addToGroup(int index, const Impact& lead)
    {
        constexpr double unconstrained = -1e9; // m/s
        Manifold& manifold = world_.manifolds[index];
        const std::optional<Impact> own = impactAt(index);
        const Vec4 u = velocitiesOf(manifold);
        for (int i = 0; i < manifold.count; ++i) {
            const double s = manifold.allPoints[i].separation;
            if (own && own->restitution > 0)
                manifold.biasVelocity[i] = s + lead.time * u[i] < sameMomentGap ? 0 : unconstrained;
            else
                manifold.biasVelocity[i] = -std::max(s, 0.0) / dt_;
        }
        manifold.inImpact = true;
        for (const int body : manifold.bodies())
            world_.bodies[body].inImpact = world_.bodies[body].moves();
        world_.impactGroup.push(index);
    }

    /// Adds the joints on the group's bodies, and the bodies at their other ends: a door that is hit does not
    /// fly off, but turns. A motor is too weak to matter in an instant, and a rope may be slack. Returns
    /// whether any was added.
    bool addJointsToGroup()
    {
        const std::size_t before = world_.impactJoints.size();
        for (int index = 0; index < std::ssize(world_.joints); ++index) {
            Joint& joint = world_.joints[index];
            Body& a = world_.bodies[joint.a];
            Body& b = world_.bodies[joint.b];
            if (joint.inImpact || joint.isRope || !(a.inImpact || b.inImpact))
                continue;
            joint.inImpact = true;
            a.inImpact = a.moves();
            b.inImpact = b.moves();
            world_.impactJoints.push(index);
        }
        return world_.impactJoints.size() > before;
    }

    /// A flood fill from the impact, through bodies that can move.
    void gatherGroup(const Impact& lead)
    {
        addToGroup(lead.manifold, lead);
        for (std::size_t before = 0; addJointsToGroup() || before < world_.impactGroup.size();) {
            before = world_.impactGroup.size();
            for (int index = 0; index < std::ssize(world_.manifolds); ++index) {
                const Manifold& manifold = world_.manifolds[index];
                const bool touches = world_.bodies[manifold.a].inImpact || world_.bodies[manifold.b].inImpact;
                if (touches && !manifold.inImpact && joins(index, lead))
                    addToGroup(index, lead);
            }
        }
    }

    /// v += time F / m, for each body of the group.
    void kickGroup(double time)
    {
        for (Body& body : world_.bodies)
            if (body.inImpact)
                body.velocity.v += time * body.inverseMass * body.force;
    }

    /// Repeats `solve` over the group until the impulses change by less than `tolerance` times the strongest.
    /// A group is small, so it can afford far more iterations than the solver, and a heavy body on a light
    /// one needs them.
    void iterate(double tolerance, const auto& solve)
    {
        constexpr std::size_t maxWork = 2000;
        const std::size_t size = world_.impactGroup.size() + world_.impactJoints.size();
        const std::size_t maxIterations = std::max<std::size_t>(world_.settings.iterations, maxWork / size);
        for (std::size_t iteration = 0; iteration < maxIterations; ++iteration) {
            double change = 0;
            double strongest = 0;
            for (const int index : world_.impactJoints)
                change = std::max(change, holdJoint(world_, world_.joints[index]).norm());
            for (const int index : world_.impactGroup) {
                Manifold& manifold = world_.manifolds[index];
                const Vec4 normal = manifold.normalImpulse;
                const Vec3 friction = manifold.frictionImpulse;
                ContactConstraint constraint(world_, manifold);
                solve(constraint);
                change = std::max({change, (manifold.normalImpulse - normal).norm(),
                                   (manifold.frictionImpulse - friction).norm()});
                strongest = std::max(strongest, manifold.normalImpulse.sum());
            }
            work_ += size;
            world_.lastStep.work.solves += static_cast<std::int64_t>(size);
            if (change <= tolerance * strongest)
                return;
        }
    }

    /// The compression phase: stops the approach. The solver corrects what this leaves of a plain stop, but
    /// nothing corrects a bounce, so that is solved more exactly.
    void compress(bool willBounce)
    {
        constexpr double bounceTolerance = 1e-9;
        constexpr double stopTolerance = 1e-4;
        iterate(willBounce ? bounceTolerance : stopTolerance, [](ContactConstraint& constraint) {
            solveFriction(constraint);
            solveNormal(constraint, constraint.manifold.biasVelocity, constraint.manifold.normalImpulse);
        });
    }

    /// The restitution phase: every impulse of the group is repeated e times over. Then friction, and the
    /// contacts that cannot bounce, take back what they do not need of that.
    void springBack(double e)
    {
        constexpr double tolerance = 1e-6;
        for (const int index : world_.impactGroup) {
            Manifold& manifold = world_.manifolds[index];
            ContactConstraint constraint(world_, manifold);
            constraint.applyNormalImpulses(e * manifold.normalImpulse);
            constraint.applyFrictionImpulses(e * manifold.frictionImpulse, e * manifold.twistImpulse);
            manifold.normalImpulse *= 1 + e;
            manifold.frictionImpulse *= 1 + e;
            manifold.twistImpulse *= 1 + e;
        }
        iterate(tolerance, [&](ContactConstraint& constraint) {
            Manifold& manifold = constraint.manifold;
            solveFriction(constraint);
            if (restitutionOf(manifold) == 0)
                solveNormal(constraint, manifold.biasVelocity, manifold.normalImpulse);
        });
    }

    /// An impact happens once, so its impulses are cleared, and no later sub-step is warm started with them.
    void dissolveGroup(bool mayNeedSearch)
    {
        constexpr double notableTravel = 0.001; // m. A smaller change of path needs no new search.
        for (const int index : world_.impactGroup) {
            Manifold& manifold = world_.manifolds[index];
            world_.lastStep.support += supportFrom(world_, manifold);
            for (const int body : manifold.bodies()) {
                Body& each = world_.bodies[body];
                if (mayNeedSearch && dt_ * each.inverseMass * manifold.normalImpulse.sum() > notableTravel) {
                    each.struck = true;
                    wake(world_, each);
                }
                each.inImpact = false;
            }
            manifold.normalImpulse.setZero();
            manifold.frictionImpulse.setZero();
            manifold.twistImpulse = 0;
            manifold.inImpact = false;
        }
        world_.impactGroup.clear();
        for (const int index : world_.impactJoints) {
            Joint& joint = world_.joints[index];
            joint.inImpact = world_.bodies[joint.a].inImpact = world_.bodies[joint.b].inImpact = false;
        }
        world_.impactJoints.clear();
    }

    BounceRule rule_;
    World& world_;
    double dt_;
    std::size_t work_ = 0;
};

} // namespace

/// The work of resolveImpacts, under a given rule for bouncing.
void resolveImpactsBy(const BounceRule& rule, World& world, const StepInput& input)
{
    constexpr int maxEarlySearches = 3; // Before an impact whose contact may be out of date.
    constexpr int maxSearches = 8;      // In all. The others come when no impact is left.
    const auto mayHit = [&](const Body& body) {
        return body.restitution > 0 || maxTravel(body, 1) > hardImpactSpeed / 2; // Two close twice as fast.
    };
    if (std::ranges::none_of(world.bodies, mayHit))
        return;
    Impacts impacts(rule, world, input.dt);
    int searches = 0;
    while (true) {
        const std::optional<Impact> next = impacts.mayGoOn() ? impacts.earliest() : std::nullopt;
        const auto isStruck = [&](int body) { return world.bodies[body].struck; };
        const bool mustSearch =
            next ? searches < maxEarlySearches &&
                       std::ranges::any_of(world.manifolds[next->manifold].bodies(), isStruck)
                 : searches < maxSearches && std::ranges::any_of(world.bodies, &Body::struck);
        if (mustSearch) {
            runStages(input.pipeline.search, world, input.unobserved());
            ++searches;
        } else if (next) {
            impacts.resolve(*next);
        } else {
            return;
        }
    }
}

/// Resolves the contacts that bounce or hit hard, the earliest first. A body that has been struck has a new
/// path, so the search for contacts is repeated: a ball that lay still beside a wall may be heading through
/// it.
///
/// Gravity alone closes a resting contact at g dt in every sub-step. If that bounced, nothing would ever
/// settle, and a perfect ball would rise higher each time. So it does not count as approach, and a contact
/// that forces press shut does not bounce at all below a threshold.
void resolveImpacts(World& world, const StepInput& input)
{
    resolveImpactsBy({.threshold = world.settings.bounceThreshold, .forceTime = input.dt}, world, input);
}

} // namespace dtlab
