#include "core/engine/contact/prepare.h"
#include "core/microscope/explain.h"

#include <algorithm>

namespace dtlab {
namespace {

/// The entries for the points that are in use.
std::span<const double> atPoints(const Vec4& values, const Manifold& manifold)
{
    return {values.data(), static_cast<std::size_t>(manifold.count)};
}

int closestIndex(const Manifold& manifold)
{
    return static_cast<int>(&manifold.closestPoint() - manifold.allPoints.data());
}

Symbol impulseSymbol(const char* name, const char* tex)
{
    return {name, tex, Hue::Orange, R"(N\,s)"};
}

void sketchNormal(Sketch& sketch, const Manifold& manifold)
{
    Vec3 middle = Vec3::Zero();
    for (const ContactPoint& point : manifold.points()) {
        sketch.add(Annotation::Kind::Dot, Hue::Red, {point.position});
        middle += point.position / manifold.count;
    }
    sketch.normal(middle, manifold.normal);
}

/// On each body that can move: along the normal for B, and against it for A.
void sketchImpulses(const Exhibit& it, const Vec4& impulses, const std::string& label)
{
    const Manifold& manifold = it.after.manifolds[it.part.index];
    int strongest = 0;
    impulses.cwiseAbs().maxCoeff(&strongest);
    for (int i = 0; i < manifold.count; ++i) {
        for (const auto& [body, sign] : {std::pair(manifold.a, -1.0), std::pair(manifold.b, 1.0)})
            if (it.after.bodies[body].moves())
                it.sketch
                    .arrow(Annotation::Quantity::Impulse, Hue::Orange, manifold.allPoints[i].position,
                           sign * impulses[i] * manifold.normal,
                           i != strongest ? ""
                           : sign < 0     ? "-" + label
                                          : label)
                    .isResult = true;
    }
}

/// Friction acts across the normal, so along it only the normal impulse changes the bodies' velocities.
void concludeVelocities(const Exhibit& it, const Filled& impulse, Velocity Body::* which)
{
    const Manifold& manifold = it.after.manifolds[it.part.index];
    for (const auto& [index, name] : {std::pair(manifold.a, "A"), std::pair(manifold.b, "B")}) {
        const Body& body = it.after.bodies[index];
        if (!body.moves())
            continue;
        const std::string suffix = index == manifold.a ? "_a" : "_b";
        const std::string tex = std::string("v_") + name;
        const Filled v = it.working.input({"v" + suffix, tex, Hue::Green},
                                          manifold.normal.dot((it.before.bodies[index].*which).v));
        const Filled change =
            impulse / it.working.input({"mass" + suffix, std::string("m_") + name}, body.mass);
        it.working.conclude({"v" + suffix + "_after", tex + "'", Hue::Green, "m/s"},
                            index == manifold.a ? v - change : v + change,
                            manifold.normal.dot((body.*which).v));
    }
}

/// The points' normal velocities after friction has had its part of the turn, which comes first.
Vec4 velocitiesAfterFriction(const Exhibit& it, Velocity Body::* which)
{
    const Manifold& was = it.before.manifolds[it.part.index];
    const Manifold& now = it.after.manifolds[it.part.index];
    const Body& bodyA = it.before.bodies[now.a];
    const Body& bodyB = it.before.bodies[now.b];
    const Vec3 friction = now.frictionImpulse - was.frictionImpulse;
    const Vec3 twist = (now.twistImpulse - was.twistImpulse) * now.normal;
    Velocity a = bodyA.*which;
    Velocity b = bodyB.*which;
    bodyA.applyImpulse(a, -friction, -(now.armA.cross(friction) + twist));
    bodyB.applyImpulse(b, friction, now.armB.cross(friction) + twist);
    return normalVelocities(now, a, b);
}

} // namespace

Filled withTermsOfBody(const Exhibit& it, const std::optional<Filled>& k, const Body& body, bool isA,
                       const Vec3& arm, const Vec3& lever)
{
    constexpr double noLever = 1e-9;
    const std::string name = isA ? "A" : "B";
    const std::string suffix = isA ? "_a" : "_b";
    it.sketch.arrow(Annotation::Quantity::Length, Hue::Blue, body.x, arm, "r_" + name);

    Working& w = it.working;
    const Filled inverseMass = 1 / w.input({"mass" + suffix, "m_" + name}, body.mass);
    Filled sum = k ? *k + inverseMass : inverseMass;
    if (lever.norm() > noLever) {
        const Filled length =
            w.input({"lever" + suffix, R"(|\blue{r_)" + name + R"(}\times\purple{n}|)"}, lever.norm());
        const Filled inertia = w.input({"inertia" + suffix, "I_" + name},
                                       lever.squaredNorm() / lever.dot(body.inverseInertia * lever));
        sum = sum + squared(length) / inertia;
    }
    return sum;
}

void explainEffectiveMass(const Exhibit& it)
{
    const Manifold& manifold = it.after.manifolds[it.part.index];
    const int i = closestIndex(manifold);
    const Vec3& point = manifold.allPoints[i].position;
    it.sketch.add(Annotation::Kind::Dot, Hue::Red, {point});
    it.sketch.normal(point, manifold.normal);

    Working& w = it.working;
    std::optional<Filled> k;
    for (const bool isA : {true, false})
        if (const Body& body = it.after.bodies[isA ? manifold.a : manifold.b]; body.moves())
            k = withTermsOfBody(it, k, body, isA, point - (isA ? manifold.centreA : manifold.centreB),
                                (isA ? manifold.angularJacobianA : manifold.angularJacobianB).col(i));
    const Filled sum = w.derive({"k", "K", Hue::Plain, "kg^{-1}"}, k.value_or(0));
    w.conclude({"mass", R"(m_\text{eff})", Hue::Plain, "kg"},
               manifold.count > 1 ? 1 / (manifoldRegularisation * sum) : 1 / sum, manifold.pointMass[i]);
}

void explainCarriedImpulse(const Exhibit& it)
{
    const Manifold& manifold = it.after.manifolds[it.part.index];
    sketchImpulses(it, manifold.normalImpulse, R"(\lambda)");
    for (const Manifold& old : it.after.oldManifolds)
        if (old.bodies() == manifold.bodies())
            it.working.show(impulseSymbol("old", R"(\lambda_\text{prev})"), atPoints(old.normalImpulse, old));
    it.working.show(impulseSymbol("lambda", R"(\lambda)"), atPoints(manifold.normalImpulse, manifold));
}

void explainBias(const Exhibit& it)
{
    const Manifold& manifold = it.after.manifolds[it.part.index];
    const int i = closestIndex(manifold);
    const ContactPoint& point = manifold.allPoints[i];
    const bool isSplit =
        point.separation < 0 && it.after.settings.pushOut == PushOut::Split && manifold.biasVelocity[i] == 0;
    const double bias = (isSplit ? manifold.pushBias : manifold.biasVelocity)[i];
    const Symbol symbol{"bias", isSplit ? R"(b_\text{push})" : "b", Hue::Green, "m/s"};
    sketchNormal(it.sketch, manifold);
    it.sketch
        .arrow(Annotation::Quantity::Velocity, Hue::Green, point.position, bias * manifold.normal, symbol.tex)
        .isResult = true;

    Working& w = it.working;
    const Filled s = w.show({"s", "s", Hue::Red, "m"}, point.separation);
    if (point.separation >= 0) {
        w.conclude(symbol, -(s / it.timeStep()), bias);
        return;
    }
    const Filled depth = w.derive({"depth", "d", Hue::Red, "m"},
                                  larger(0, -s - w.input({"slop", R"(\text{slop})"}, contactSlop)));
    w.conclude(symbol, w.input({"beta", R"(\beta)"}, it.after.settings.bias) * (depth / it.timeStep()), bias);
}

void explainWarmStart(const Exhibit& it)
{
    const Manifold& manifold = it.after.manifolds[it.part.index];
    sketchNormal(it.sketch, manifold);
    sketchImpulses(it, manifold.normalImpulse, R"(\lambda)");
    sketchBodyVelocities(it);
    const char* total = manifold.count > 1 ? R"(\Sigma\lambda)" : R"(\lambda)";
    concludeVelocities(it, it.working.show(impulseSymbol("lambda", total), manifold.normalImpulse.sum()),
                       &Body::velocity);
}

void explainManifoldTurn(const Exhibit& it, bool isPush)
{
    const auto which = isPush ? &Body::pushVelocity : &Body::velocity;
    const auto accumulated = isPush ? &Manifold::pushImpulse : &Manifold::normalImpulse;
    const Manifold& manifold = it.after.manifolds[it.part.index];
    const Vec4& lambda = it.before.manifolds[it.part.index].*accumulated;
    const Vec4& lambdaAfter = manifold.*accumulated;
    const Vec4& bias = isPush ? manifold.pushBias : manifold.biasVelocity;
    const Vec4 u = velocitiesAfterFriction(it, which);
    sketchNormal(it.sketch, manifold);
    sketchImpulses(it, lambdaAfter - lambda, R"(\Delta\lambda)");
    sketchBodyVelocities(it, which);
    if (const Vec3 friction = manifold.frictionImpulse - it.before.manifolds[it.part.index].frictionImpulse;
        !friction.isZero(1e-9)) {
        const bool onB = it.after.bodies[manifold.b].moves();
        it.sketch
            .arrow(Annotation::Quantity::Impulse, Hue::Orange, manifold.centreA + manifold.armA,
                   onB ? friction : Vec3(-friction), R"(\Delta\lambda_t)")
            .isResult = true;
    }

    Working& w = it.working;
    const Symbol after = impulseSymbol("lambda_after", R"(\lambda')");
    if (manifold.count == 1) {
        const Filled speed = w.show({"u", "u", Hue::Green, "m/s"}, u[0]);
        const Filled old = w.input(impulseSymbol("lambda", R"(\lambda)"), lambda[0]);
        const Filled mass = w.input({"mass", R"(m_\text{eff})"}, manifold.pointMass[0]);
        const Filled total =
            w.conclude(after, larger(0, old + mass * (w.input({"bias", "b", Hue::Green}, bias[0]) - speed)),
                       lambdaAfter[0]);
        concludeVelocities(it, w.derive(impulseSymbol("impulse", R"(\Delta\lambda)"), total - old), which);
    } else {
        w.show({"shortfall", "b - u", Hue::Green, "m/s"}, atPoints(Vec4(bias - u), manifold));
        // Where a point would have to pull, the engine takes the points in turn instead.
        const Vec4 asOneBlock = lambda + manifold.effectiveMass * (bias - u);
        if (asOneBlock.minCoeff() >= 0 && lambdaAfter != lambda)
            w.conclude(after, R"(\orange{\lambda} + K^{-1}\green{(b - u)})", atPoints(asOneBlock, manifold),
                       atPoints(lambdaAfter, manifold));
        else
            w.show(after, atPoints(lambdaAfter, manifold));
        concludeVelocities(
            it, w.show(impulseSymbol("impulse", R"(\Sigma\Delta\lambda)"), (lambdaAfter - lambda).sum()),
            which);
    }
    w.input({"total"}, lambdaAfter.sum());
    w.input({"friction"}, manifold.frictionImpulse.norm());
    if (!isPush && !manifold.frictionImpulse.isZero(1e-9)) {
        w.show(impulseSymbol("friction", R"(|\lambda_t'|)"), manifold.frictionImpulse.norm());
        w.derive(impulseSymbol("friction_limit", R"(|\lambda_t|_\text{max})"),
                 w.input({"mu", R"(\mu)"}, manifold.friction) *
                     w.input(impulseSymbol("total_before", R"(\Sigma\lambda)"), lambda.sum()));
    }
}

} // namespace dtlab
