#include "core/engine/cloth/constraints.h"
#include "core/engine/particles/coupling.h"
#include "core/engine/soft/xpbd_elements.h"
#include "core/microscope/explain.h"

namespace dtlab {
namespace {

void sketchParticleVelocities(const Exhibit& it, bool isNamed)
{
    for (char name = 'A'; const int index : particlesOf(it.part, it.after))
        it.sketch.velocities(it.after.particles[index].x, it.before.particles[index].v,
                             it.after.particles[index].v, isNamed ? std::string{name++} : "");
}

Symbol lengthSymbol(const char* name, const char* tex)
{
    return {name, tex, Hue::Plain, "m", lengthDigits};
}

} // namespace

void explainLinkTurn(const Exhibit& it)
{
    const Cloth& cloth = clothOf(it.part, it.before);
    const Link& link = cloth.links[it.part.index];
    const Particle& a = it.before.particles[link.a];
    const Particle& b = it.before.particles[link.b];
    const Vec3& aAfter = it.after.particles[link.a].x;
    const Vec3& bAfter = it.after.particles[link.b].x;
    const Vec3 n = (b.x - a.x).normalized();
    it.sketch.add(Annotation::Kind::Dashes, Hue::Plain, {a.x, b.x});
    it.sketch.add(Annotation::Kind::Bar, Hue::Red, {aAfter, bAfter}).isResult = true;
    it.sketch.normal((a.x + b.x) / 2, n);
    it.sketch.move(a.x, aAfter, R"(\Delta x_A)");
    it.sketch.move(b.x, bAfter, R"(\Delta x_B)");

    Working& w = it.working;
    const Filled length = w.input(lengthSymbol("length", R"(\ell)"), (b.x - a.x).norm());
    const Filled c = w.derive({"c", "C", Hue::Red, "m"},
                              length - w.input(lengthSymbol("rest", R"(\ell_0)"), link.restLength));
    const Filled wA = w.input({"w_a", "w_A"}, a.inverseMass);
    const Filled wB = w.input({"w_b", "w_B"}, b.inverseMass);
    if (length.value == 0 || wA.value + wB.value == 0)
        return; // It has no direction, or nothing that could move.

    const double earlier = it.isFirstIteration ? 0 : link.lambda;
    const Filled lambda = w.input({"lambda", R"(\lambda)", Hue::Orange}, earlier);
    Filled formula = -c / (wA + wB);
    if (link.compliance > 0) {
        const Symbol softness{"alpha_tilde", R"(\tilde\alpha)", Hue::Plain, "kg^{-1}"};
        formula = [&] {
            if (cloth.model == ClothModel::Pbd)
                return -c /
                       (wA + wB + w.show(softness, link.compliance / complianceTimeSquared(cloth, it.dt)));
            const Filled alphaTilde =
                w.derive(softness, w.input({"alpha", R"(\alpha)"}, link.compliance) / squared(it.timeStep()));
            return (-c - alphaTilde * lambda) / (wA + wB + alphaTilde);
        }();
    }
    const double total =
        w.input({"lambda_after"}, clothOf(it.part, it.after).links[it.part.index].lambda).value;
    const Filled change =
        w.conclude({"impulse", R"(\Delta\lambda)", Hue::Orange, R"(kg\,m)"}, formula, total - earlier);
    w.conclude({"move_a", R"(\Delta x_A)", Hue::Blue, "m"}, -(wA * change), n.dot(aAfter - a.x));
    w.conclude({"move_b", R"(\Delta x_B)", Hue::Blue, "m"}, wB * change, n.dot(bAfter - b.x));
}

void explainTetherTurn(const Exhibit& it)
{
    const Tether& tether = clothOf(it.part, it.before).tethers[it.part.index];
    const Vec3& pin = it.before.particles[tether.pin].x;
    const Vec3& x = it.before.particles[tether.particle].x;
    const Vec3& xAfter = it.after.particles[tether.particle].x;
    it.sketch.add(Annotation::Kind::Dashes, Hue::Red, {pin, x});
    it.sketch.move(x, xAfter, R"(\Delta x)");

    Working& w = it.working;
    const Filled excess = w.input(lengthSymbol("length", R"(\ell)"), (x - pin).norm()) -
                          w.input(lengthSymbol("rest", R"(\ell_\text{max})"), tether.maxLength);
    w.conclude({"move", R"(|\Delta x|)", Hue::Blue, "m"}, larger(0, excess), (xAfter - x).norm());
}

void explainTautLinkTurn(const Exhibit& it)
{
    const TautLink& taut = it.before.tautLinks[it.part.index];
    const Particle& a = it.before.particles[taut.a];
    const Particle& b = it.before.particles[taut.b];
    it.sketch.add(Annotation::Kind::Bar, Hue::Red, {a.x, b.x});
    sketchParticleVelocities(it, true);

    Working& w = it.working;
    const Filled lambda = w.input({"lambda", R"(\lambda)", Hue::Orange}, taut.impulse);
    Filled excess = w.show({"u", "u", Hue::Green, "m/s"}, taut.direction.dot(b.v - a.v)) -
                    w.input({"bias", R"(u_\text{max})", Hue::Green}, taut.mostSpeed);
    if (taut.softness > 0)
        excess = excess - w.input({"alpha_tilde", R"(\tilde\alpha)"}, taut.softness) * lambda;
    w.conclude({"lambda_after", R"(\lambda')", Hue::Orange, R"(N\,s)"},
               larger(0, lambda + w.input({"mass", R"(m_\text{eff})"}, taut.effectiveMass) * excess),
               it.after.tautLinks[it.part.index].impulse);
}

void explainParticleContactTurn(const Exhibit& it)
{
    const ParticleContact& contact = it.before.particleContacts[it.part.index];
    const double lambdaAfter = it.after.particleContacts[it.part.index].normalImpulse;
    const Vec3 point = contact.interpolate(it.before.particles, &Particle::x);
    it.sketch.add(Annotation::Kind::Dot, Hue::Red, {point});
    it.sketch.normal(point, contact.normal);
    it.sketch
        .arrow(Annotation::Quantity::Impulse, Hue::Orange, point,
               (lambdaAfter - contact.normalImpulse) * contact.normal, R"(\Delta\lambda)")
        .isResult = true;
    it.sketch.velocities(point, contact.interpolate(it.before.particles, &Particle::v),
                         contact.interpolate(it.after.particles, &Particle::v), "A");
    if (const Body& body = it.after.bodies[contact.body]; body.moves())
        it.sketch.velocities(body.x, it.before.bodies[contact.body].velocity.v, body.velocity.v, "B");

    Working& w = it.working;
    const Filled u =
        w.show({"u", "u", Hue::Green, "m/s"}, contact.normal.dot(relativeVelocity(it.before, contact)));
    const Filled lambda = w.input({"lambda", R"(\lambda)", Hue::Orange}, contact.normalImpulse);
    const Filled total = lambda + w.input({"mass", R"(m_\text{eff})"}, contact.normalMass) *
                                      (w.input({"bias", "b", Hue::Green}, contact.biasVelocity) - u);
    const Filled after = w.conclude({"lambda_after", R"(\lambda')", Hue::Orange, R"(N\,s)"},
                                    contact.isKnot ? total : larger(0, total), lambdaAfter);
    w.derive({"impulse", R"(\Delta\lambda)", Hue::Orange, R"(N\,s)"}, after - lambda);
}

void explainElementTurn(const Exhibit& it)
{
    const SoftBody& soft = softBodyOf(it.part, it.before);
    const Tetrahedron& tetrahedron = soft.tetrahedra[it.part.index];
    const ElementConstraint& constraint = soft.constraints[it.part.index];
    for (const auto& [from, to] : tetrahedronEdges)
        it.sketch.add(
            Annotation::Kind::Bar, Hue::Red,
            {it.after.particles[tetrahedron.corners[from]].x, it.after.particles[tetrahedron.corners[to]].x});
    sketchParticleVelocities(it, false);

    // Of the six rows, the three that stretch. The other three shear.
    const auto stretching = [](const Vec6& rows) { return std::span(rows.data(), 3); };
    const Vec6 strain = -it.dt * constraint.biasVelocity;
    const Vec6 shortfall = elementShortfall(soft, it.part.index, it.before.particles, it.dt);
    const Vec6 expected = constraint.effectiveMass * shortfall;
    const Vec6 change = softBodyOf(it.part, it.after).constraints[it.part.index].impulse - constraint.impulse;
    it.working.show({"strain", "C", Hue::Red}, stretching(strain));
    it.working.show({"shortfall", R"(b - u - \tilde\alpha\lambda)", Hue::Green, "s^{-1}"},
                    stretching(shortfall));
    it.working.conclude({"impulse", R"(\Delta\lambda)", Hue::Orange, R"(J\,s)"},
                        R"((J M^{-1} J^T + \tilde\alpha)^{-1}\green{(b - u - \tilde\alpha\lambda)})",
                        stretching(expected), stretching(change));
}

/// Between iterations, the answer so far is in the system, and not yet in the particles.
void explainImplicitSolve(const Exhibit& it)
{
    const int particle = it.part.index;
    const auto velocityIn = [&](const World& world) -> Vec3 {
        const int unknown = world.implicitSystem.unknownOfParticle[particle];
        return it.isWholeStage || unknown < 0 ? world.particles[particle].v
                                              : world.implicitSystem.velocity[unknown];
    };
    const Vec3 before = velocityIn(it.before);
    const Vec3 after = velocityIn(it.after);
    it.sketch.velocities(it.after.particles[particle].x, before, after);
    it.working.show({"v", "v", Hue::Green, "m/s"}, std::span(before.data(), 3));
    it.working.show({"v_after", "v'", Hue::Green, "m/s"}, std::span(after.data(), 3));
    const ImplicitSystem& system = it.after.implicitSystem;
    if (const int unknown = system.unknownOfParticle[particle]; unknown >= 0)
        it.working.show({"r", R"(r = M v + \Delta t\,f - (M + \Delta t^2 K)\,v')", Hue::Red, R"(N\,s)"},
                        std::span(system.residual[unknown].data(), 3));
}

} // namespace dtlab
