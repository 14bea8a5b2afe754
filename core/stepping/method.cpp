#include "core/stepping/method.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace dtlab {

bool Method::needsSecondOrder() const
{
    return formula ? formula->needsSecondOrder : isRule && !rule.isFirstOrder;
}

bool Method::isImplicit() const
{
    return formula ? formula->isImplicit : !isRule && !tableau.isExplicit();
}

std::string Method::sourceFile() const
{
    if (formula)
        return formula->name + ".h";
    return isRule ? "" : tableau.isExplicit() ? "explicit_runge_kutta.h" : "implicit_runge_kutta.h";
}

bool Method::operator==(const Method& other) const
{
    const auto essence = [](const Method& m) {
        return std::tie(m.id, m.name, m.formula, m.isRule, m.tableau.a, m.tableau.b, m.tableau.c,
                        m.tableau.bLower, m.rule.text, m.order, m.symplectic, m.shippedIndex);
    };
    return essence(*this) == essence(other);
}

Result<void> checkApplies(const Method& method, const System& system, bool adaptive)
{
    if (method.needsSecondOrder() && !system.isSecondOrder()) {
        const auto first = std::ranges::find_if(system.equations(), [](const Equation& equation) {
            return equation.order > 0 && equation.order != 2;
        });
        if (first->order > 2)
            return failure(
                phrase(
                    "%1 treats positions and velocities differently, so it needs second-order equations such as x'' = -x. The equation for “%2” is of order %3.")
                    .arg(method.id)
                    .arg(first->name)
                    .arg(first->order));
        return failure(
            phrase(
                "%1 treats positions and velocities differently, so it needs second-order equations such as x'' = -x. The equation for “%2” is of first order.")
                .arg(method.id)
                .arg(first->name));
    }
    if (adaptive && method.isMultistep())
        return failure(
            phrase("%1 is a multistep method, and only one-step methods can adapt their step to a tolerance.")
                .arg(method.id));
    return {};
}

Message caveat(const Method& method, const System& system, bool stepVaries)
{
    if (method.isTableau() && method.order == 0)
        return phrase("Its weights do not add up to 1, so it does not converge to the solution.");
    if (method.isTableau() && system.rates.dependsOn(0, 1) &&
        !std::ranges::equal(method.judged.tableau.c, rowSums(method.judged.tableau),
                            [](double a, double b) { return std::abs(a - b) < 1e-8; }))
        return phrase(
            "Its stage times c are not the row sums of a, and these equations depend on t, so it may lose order.");
    if (method.judged.digits > 0 && method.judged.digits < 12)
        return phrase(
                   "Its coefficients are rounded to %1 digits, so its error stops shrinking at about that digit.")
            .arg(method.judged.digits);
    if (method.formula && !method.formula->withDrag.empty() && system.dependsOnVelocity())
        return method.formula->withDrag;
    if (method.symplectic && system.isSecondOrder() && system.dependsOnVelocity())
        return phrase(
            "The force depends on velocity, so the promise of a symplectic method, bounded energy error, does not apply here.");
    if (method.symplectic && stepVaries)
        return phrase(
            "The step varies, so the promise of a symplectic method, bounded energy error, does not apply here.");
    return {};
}

} // namespace dtlab
