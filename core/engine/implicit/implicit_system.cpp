#include "core/engine/implicit/implicit_system.h"

#include <algorithm>

namespace dtlab {

ImplicitSystem::ImplicitSystem(const Capacity& room)
    : springs(room.springs),
      blocks(room.blocks),
      contacts(room.contacts),
      unknownOfParticle(room.particles),
      unknownOfBody(room.bodies),
      lastChange(room.particles, Vec3::Zero())
{
    // Beside particles, a body has a v and a w.
    const std::size_t most = room.particles + (room.particles > 0 ? 2 : 1) * room.bodies;
    mass = diagonal = preconditioner = std::vector<Mat3>(most, Mat3::Zero());
    inverseMass.resize(most);
    momentum = initialVelocity = velocity = residual = preconditionedResidual = direction = product =
        Vectors(most, Vec3::Zero());
}

void ImplicitSystem::clear()
{
    unknowns = 0;
    springs.clear();
    blocks.clear();
    contacts.clear();
    std::ranges::fill(unknownOfParticle, -1);
    std::ranges::fill(unknownOfBody, -1);
}

/// Leaves only M v_new = M v, and the contacts.
void ImplicitSystem::removeForces()
{
    springs.clear();
    blocks.clear();
    for (int i = 0; i < unknowns; ++i) {
        diagonal[i] = mass[i];
        momentum[i] = mass[i] * initialVelocity[i];
    }
}

/// Appends an unknown, with its present velocity as the first guess. Returns its index.
int ImplicitSystem::addUnknown(const Mat3& itsMass, const Vec3& itsVelocity)
{
    const int i = unknowns++;
    mass[i] = diagonal[i] = itsMass;
    inverseMass[i] = 3 / itsMass.trace();
    momentum[i] = itsMass * itsVelocity;
    velocity[i] = initialVelocity[i] = itsVelocity;
    return i;
}

/// Appends a point that is held still, such as a pin. The solver leaves its velocity at zero.
int ImplicitSystem::addHeld()
{
    const int i = addUnknown(Mat3::Identity(), Vec3::Zero());
    inverseMass[i] = 0;
    return i;
}

/// A spring of stiffness k along the unit vector n, stretched from its rest length L to l, has the force
/// f = k (l - L) n, and the stiffness matrix
///
///     K = k n n' + k (1 - L/l) (I - n n')
///
/// The second term is negative when the spring is compressed. It is then left out, because conjugate
/// gradients need a positive definite matrix. This adds dt f and dt^2 K to the system, and dt c n n' for a
/// damper c beside the spring. `span` leads from a to b.
ImplicitSystem::Spring ImplicitSystem::addSpring(int a, int b, const Vec3& span,
                                                 const SpringConstants& spring, double dt)
{
    constexpr double minLength = 1e-30; // m. So that a collapsed spring does not divide by 0.
    const double length = std::max(span.norm(), minLength);
    const double k = spring.stiffness;
    const Vec3 n = span / length;
    const double transverse = dt * dt * k * std::max(0.0, 1 - spring.restLength / length);
    const double axial = dt * dt * k + dt * spring.damping - transverse;
    springs.push({a, b, n, axial, transverse});

    const Vec3 impulse = dt * k * (length - spring.restLength) * n;
    momentum[a] += impulse;
    momentum[b] -= impulse;
    Mat3 block = axial * n * n.transpose();
    block.diagonal().array() += transverse;
    diagonal[a] += block;
    diagonal[b] += block;
    return {a, b, n, axial, transverse};
}

} // namespace dtlab
