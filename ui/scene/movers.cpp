#include "ui/scene/movers.h"

#include "core/base/overloaded.h"
#include "ui/text/language.h"

namespace dtlab {
namespace {

QString moverOf(BodyIntegrator integrator)
{
    switch (integrator) {
    case BodyIntegrator::Rk4: return say("RK4, with sequential impulses");
    case BodyIntegrator::BackwardEuler: return say("backward Euler, with sequential impulses");
    case BodyIntegrator::SemiImplicitEuler: break;
    }
    return say("semi-implicit Euler, with sequential impulses");
}

QString moverOf(const ThreadSpec& thread)
{
    switch (thread.model) {
    case ClothModel::Pbd: return say("position Verlet, with plain PBD");
    case ClothModel::Springs: return say("position Verlet, with explicit springs");
    case ClothModel::Implicit: return say("backward Euler, on springs");
    case ClothModel::Xpbd: break;
    }
    return say("position Verlet, with XPBD");
}

QString moverOf(const SoftSpec& soft)
{
    const bool isImplicit = soft.integrator == SoftIntegrator::BackwardEuler;
    switch (soft.model) {
    case SoftModel::Fem:
        return isImplicit ? say("backward Euler, on finite elements")
                          : say("semi-implicit Euler, on finite elements");
    case SoftModel::Xpbd: return say("XPBD, on tetrahedra");
    case SoftModel::Springs: break;
    }
    return isImplicit ? say("backward Euler, on springs") : say("semi-implicit Euler, on springs");
}

} // namespace

QString moverOf(const Scene& scene, int object)
{
    if (object >= scene.objectCount()) // It was dropped in.
        return moverOf(BodySpec().integrator);
    const auto ofBody = [&](const BodySpec& body) {
        const BodyIntegrator shared = integratorsOf(scene)[object];
        return body.fixed ? say("fixed")
               : shared == body.integrator
                   ? moverOf(shared)
                   : say("%1, like a body that its springs lead to").arg(moverOf(shared));
    };
    return visitObject(scene, object, Overloaded{ofBody, [](const auto& spec) { return moverOf(spec); }});
}

} // namespace dtlab
