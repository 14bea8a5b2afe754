#include "core/engine/cloth/self_collision.h"

#include "core/engine/contact/prepare.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace dtlab {
namespace {

/// The whole-number coordinates of a cube in a uniform grid.
using Cell = std::array<int, 3>;

/// The cell that holds x.
Cell cellOf(const Vec3& x, double cellSize)
{
    constexpr double maxIndex = 1e9; // Fits an int. Only a world that has blown up goes beyond it.
    const auto index = [&](int axis) {
        const double cell = std::floor(x[axis] / cellSize);
        return std::abs(cell) < maxIndex ? static_cast<int>(cell) : 0;
    };
    return {index(0), index(1), index(2)};
}

/// The bucket that a cell hashes to. The three multipliers are those of Teschner and others, 2003.
int& bucketOf(SpatialHash& table, const Cell& cell)
{
    const std::uint32_t hash = cell[0] * 73856093U ^ cell[1] * 19349663U ^ cell[2] * 83492791U;
    return table.buckets[hash % table.buckets.size()];
}

/// The furthest apart that two particles can be now, and still collide within dt.
double searchRadius(const World& world, double dt)
{
    // Both are in collision distances.
    constexpr double withMargin = 1.2; // The margin is for velocity that is gained during the step.
    constexpr double travelLimit = 2;  // Keeps the lists short, at the price of missing the very fastest.
    Eigen::AlignedBox3d velocities;    // Its diagonal bounds the relative speed of any two particles.
    double distance = 0;
    for (const Cloth& cloth : world.cloths) {
        if (cloth.selfCollisionDistance == 0)
            continue;
        distance = std::max(distance, cloth.selfCollisionDistance);
        for (const Particle& particle : world.particlesOf(cloth))
            velocities.extend(particle.v);
    }
    return withMargin * distance + std::min(travelLimit * distance, dt * velocities.diagonal().norm());
}

/// Particles that are close together in the flat cloth must not collide, or the collision would fight the
/// links that already keep them apart.
bool areAdjacent(const Cloth& cloth, int a, int b)
{
    constexpr double adjacent = 1.7; // Collision distances. On a square grid, that is the eight around.
    const int di = (a - cloth.first) % cloth.nx - (b - cloth.first) % cloth.nx;
    const int dj = (a - cloth.first) / cloth.nx - (b - cloth.first) / cloth.nx;
    return std::hypot(di * cloth.spacing[0], dj * cloth.spacing[1]) < adjacent * cloth.selfCollisionDistance;
}

/// Pairs the entry's particle with each of those in one cell that are within `radius` of it.
void findNeighboursInCell(World& world, const Cell& cell, const SpatialHash::Entry& entry, double radius)
{
    SpatialHash& table = world.clothHash;
    const Cloth& cloth = world.cloths[entry.cloth];
    const Vec3& x = world.particles[entry.particle].x;
    for (int i = bucketOf(table, cell); i >= 0; i = table.entries[i].next) {
        const SpatialHash::Entry& other = table.entries[i];
        const bool isNear =
            other.cell == cell && (world.particles[other.particle].x - x).squaredNorm() < radius * radius;
        if (!isNear || (other.cloth == entry.cloth && areAdjacent(cloth, entry.particle, other.particle)))
            continue;
        const Cloth& otherCloth = world.cloths[other.cloth];
        world.clothNeighbours.push({other.particle, entry.particle,
                                    std::max(cloth.selfCollisionDistance, otherCloth.selfCollisionDistance),
                                    mixFriction(world, cloth.friction, otherCloth.friction)});
    }
}

} // namespace

/// The broad phase of self-collision: lists the pairs of particles that may collide in this step, by spatial
/// hashing. A cell is as wide as the search radius, so a particle need only look through the 3 × 3 × 3 cells
/// around it. It is inserted after it has looked, so each pair is found once.
///
/// The search costs more than all the constraints together, so it runs once a step, not once a sub-step.
void findClothNeighbours(World& world, const StepInput& input)
{
    SpatialHash& table = world.clothHash;
    world.clothNeighbours.clear();
    if (table.entries.empty() || !world.settings.collisions)
        return;
    std::ranges::fill(table.buckets, -1);
    const double radius = searchRadius(world, input.dt);
    int used = 0;
    for (int index = 0; index < std::ssize(world.cloths); ++index) {
        const Cloth& cloth = world.cloths[index];
        if (cloth.selfCollisionDistance == 0)
            continue;
        for (int particle = cloth.first; particle < cloth.first + cloth.size; ++particle) {
            const Cell cell = cellOf(world.particles[particle].x, radius);
            const SpatialHash::Entry entry{particle, index, bucketOf(table, cell), cell};
            for (int k = 0; k < 3 * 3 * 3; ++k)
                findNeighboursInCell(world,
                                     {cell[0] + k % 3 - 1, cell[1] + k / 3 % 3 - 1, cell[2] + k / 9 - 1},
                                     entry, radius);
            table.entries[used] = entry;
            bucketOf(table, cell) = used++;
        }
    }
}

/// Projects the constraint |xB - xA| >= minDistance for each pair of neighbours. Friction is Coulomb's law
/// for displacements: the tangential slip of this sub-step is undone, by at most mu times the penetration.
///
///     correction = penetration n - min(|slip|, mu penetration) slip / |slip|
///
/// The two particles divide the correction in proportion to their inverse masses.
void solveClothSelfCollisions(World& world, const StepInput& /*input*/)
{
    world.lastStep.work.solves += std::ssize(world.clothNeighbours);
    for (const Neighbours& pair : world.clothNeighbours) {
        Particle& a = world.particles[pair.a];
        Particle& b = world.particles[pair.b];
        const Vec3 d = b.x - a.x;
        if (d.squaredNorm() >= pair.minDistance * pair.minDistance || a.inverseMass + b.inverseMass == 0)
            continue;
        const Vec3 n = d.normalized();
        const double penetration = pair.minDistance - d.norm();

        Vec3 slip = d - (b.xPrev - a.xPrev);
        slip -= slip.dot(n) * n;
        const Vec3 correction =
            penetration * n - std::min(slip.norm(), pair.friction * penetration) * slip.normalized();
        a.x -= a.inverseMass / (a.inverseMass + b.inverseMass) * correction;
        b.x += b.inverseMass / (a.inverseMass + b.inverseMass) * correction;
    }
}

} // namespace dtlab
