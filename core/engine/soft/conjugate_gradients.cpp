#include "core/engine/soft/conjugate_gradients.h"

#include "core/base/hot.h"

#include <Eigen/LU>

#include <algorithm>

namespace dtlab {
namespace {

using Vectors = SoftSystem::Vectors;

/// Adds what an impulse at the contact does to each unknown.
void addImpulse(const SoftSystem::Contact& contact, const Vec3& impulse, Vectors& sums)
{
    const ParticleContact& touch = contact.touch;
    for (int k = 0; k < touch.count; ++k)
        sums[touch.particles[k]] += touch.weights[k] * impulse;
    if (contact.body >= 0) {
        sums[contact.body] -= impulse;
        sums[contact.body + 1] -= touch.arm.cross(impulse);
    }
}

/// The matrix is never written down. Each spring and contact adds its own part to the product.
void multiply(const SoftSystem& system, const Vectors& vector, Vectors& product)
{
    for (int i = 0; i < system.unknowns; ++i)
        product[i].noalias() = system.mass[i] * vector[i];
    for (const SoftSystem::Spring& spring : system.springs) {
        const Vec3 pull = spring.times(vector[spring.a] - vector[spring.b]);
        product[spring.a] += pull;
        product[spring.b] -= pull;
    }
    for (const SoftSystem::Contact& contact : system.contacts)
        if (contact.presses)
            addImpulse(contact, contact.weight * contact.relativeVelocity(vector), product);
}

/// Inverts the 3×3 blocks on the diagonal: a cheap first guess at the inverse of the whole.
void precondition(SoftSystem& system)
{
    std::vector<Mat3>& blocks = system.preconditioner;
    std::copy_n(system.stiffness.begin(), system.unknowns, blocks.begin());
    for (const SoftSystem::Contact& contact : system.contacts) {
        const ParticleContact& touch = contact.touch;
        for (int k = 0; k < touch.count; ++k)
            blocks[touch.particles[k]] += touch.weights[k] * touch.weights[k] * contact.weight;
        if (contact.body >= 0) {
            blocks[contact.body] += contact.weight;
            blocks[contact.body + 1] -= crossMatrix(touch.arm) * contact.weight * crossMatrix(touch.arm);
        }
    }
    for (int i = 0; i < system.unknowns; ++i)
        blocks[i] = blocks[i].inverse().eval();
}

} // namespace

int addUnknown(SoftSystem& system, const Mat3& mass, const Vec3& velocity)
{
    const int i = system.unknowns++;
    system.mass[i] = system.stiffness[i] = mass;
    system.lightness[i] = 3 / mass.trace();
    system.momentum[i] = mass * velocity;
    system.velocity[i] = system.start[i] = velocity;
    return i;
}

/// Each round goes down the error in a direction that undoes none of the earlier ones.
DTLAB_HOT void conjugateGradients(SoftSystem& system, const Vec3& fallen, double tolerance)
{
    constexpr int mostRounds = 500;
    constexpr double share = 0.2;
    const int n = system.unknowns;
    Vectors& r = system.residual;
    Vectors& z = system.scaledResidual;
    Vectors& p = system.direction;
    Vectors& product = system.product;

    precondition(system);
    multiply(system, system.velocity, product);
    for (int i = 0; i < n; ++i)
        r[i] = system.momentum[i] - product[i];
    for (const SoftSystem::Contact& contact : system.contacts)
        addImpulse(contact, contact.offset, r);

    double lastRz = 0;

    for (int round = 0; round < mostRounds; ++round) {
        double error = 0;
        double change = 0;
        double rz = 0;
        for (int i = 0; i < n; ++i) {
            z[i].noalias() = system.preconditioner[i] * r[i];
            rz += r[i].dot(z[i]);
            error += (system.lightness[i] * r[i]).squaredNorm();
            change += (system.velocity[i] - system.start[i] + fallen).squaredNorm();
        }
        if (!(error > n * tolerance * tolerance + share * share * change))
            return;
        for (int i = 0; i < n; ++i)
            p[i] = round == 0 ? z[i] : Vec3(z[i] + rz / lastRz * p[i]);
        lastRz = rz;

        multiply(system, p, product);
        double curvature = 0;
        for (int i = 0; i < n; ++i)
            curvature += p[i].dot(product[i]);
        for (int i = 0; i < n; ++i) {
            system.velocity[i] += rz / curvature * p[i];
            r[i] -= rz / curvature * product[i];
        }
    }
}

} // namespace dtlab
