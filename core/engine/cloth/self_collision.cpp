#include "core/engine/cloth/self_collision.h"

#include "core/engine/contact/prepare.h"

#include <algorithm>
#include <cmath>

namespace dtlab {
namespace {

using Cell = std::array<int, 3>;

Cell cellOf(const Vec3& x, double cellSize)
{
    const auto index = [&](int axis) {
        const double cell = std::floor(x[axis] / cellSize);
        return std::abs(cell) < 1e9 ? static_cast<int>(cell) : 0; // Even in a world that has blown up.
    };
    return {index(0), index(1), index(2)};
}

int& headOf(CellGrid& grid, const Cell& cell)
{
    // The three primes of Teschner and others, 2003.
    const std::uint32_t hash = cell[0] * 73856093U ^ cell[1] * 19349663U ^ cell[2] * 83492791U;
    return grid.heads[hash % grid.heads.size()];
}

/// The furthest apart that two particles can be now, and still meet within dt.
double searchRadius(const World& world, double dt)
{
    Eigen::AlignedBox3d velocities;
    double widest = 0;
    for (const Cloth& cloth : world.cloths) {
        if (cloth.personalSpace == 0)
            continue;
        widest = std::max(widest, cloth.personalSpace);
        for (const Particle& particle : world.particlesOf(cloth))
            velocities.extend(particle.v);
    }
    // The limit keeps the lists short, at the price of missing the very fastest.
    return 1.2 * widest + std::min(2 * widest, dt * velocities.diagonal().norm());
}

/// Particles that are this near at rest are kept apart by their links.
bool areLinked(const Cloth& cloth, int a, int b)
{
    const int di = (a - cloth.first) % cloth.nx - (b - cloth.first) % cloth.nx;
    const int dj = (a - cloth.first) / cloth.nx - (b - cloth.first) / cloth.nx;
    return std::hypot(di * cloth.spacing[0], dj * cloth.spacing[1]) < 1.7 * cloth.personalSpace;
}

void meetThoseIn(World& world, const Cell& cell, const CellGrid::Entry& entry, double radius)
{
    CellGrid& grid = world.clothGrid;
    const Cloth& cloth = world.cloths[entry.cloth];
    const Vec3& x = world.particles[entry.particle].x;
    for (int i = headOf(grid, cell); i >= 0; i = grid.entries[i].next) {
        const CellGrid::Entry& other = grid.entries[i];
        const bool inReach =
            other.cell == cell && (world.particles[other.particle].x - x).squaredNorm() < radius * radius;
        if (!inReach || (other.cloth == entry.cloth && areLinked(cloth, entry.particle, other.particle)))
            continue;
        const Cloth& otherCloth = world.cloths[other.cloth];
        world.clothNeighbours.push({other.particle, entry.particle,
                                    std::max(cloth.personalSpace, otherCloth.personalSpace),
                                    frictionBetween(world, cloth.friction, otherCloth.friction)});
    }
}

} // namespace

/// Each particle looks through the 27 cells around it, and then joins its own, so a pair is met once.
void findClothNeighbours(World& world, const StepInput& input)
{
    CellGrid& grid = world.clothGrid;
    world.clothNeighbours.clear();
    if (grid.entries.empty() || !world.settings.collisions)
        return;
    std::ranges::fill(grid.heads, -1);
    const double radius = searchRadius(world, input.dt);
    int used = 0;
    for (int index = 0; index < std::ssize(world.cloths); ++index) {
        const Cloth& cloth = world.cloths[index];
        for (int particle = cloth.first; particle < cloth.first + cloth.size && cloth.personalSpace > 0;
             ++particle) {
            const Cell cell = cellOf(world.particles[particle].x, radius);
            const CellGrid::Entry entry{particle, index, headOf(grid, cell), cell};
            for (int k = 0; k < 27; ++k)
                meetThoseIn(world, {cell[0] + k % 3 - 1, cell[1] + k / 3 % 3 - 1, cell[2] + k / 9 - 1}, entry,
                            radius);
            grid.entries[used] = entry;
            headOf(grid, cell) = used++;
        }
    }
}

void partClothNeighbours(World& world, const StepInput& /*input*/)
{
    for (const Neighbours& pair : world.clothNeighbours) {
        Particle& a = world.particles[pair.a];
        Particle& b = world.particles[pair.b];
        const Vec3 apart = b.x - a.x;
        if (apart.squaredNorm() >= pair.distance * pair.distance || a.inverseMass + b.inverseMass == 0)
            continue;
        const Vec3 normal = apart.normalized();
        const double overlap = pair.distance - apart.norm();

        // Coulomb's law, in displacements: undo the slip, by at most mu times the push.
        Vec3 slip = apart - (b.xPrev - a.xPrev);
        slip -= slip.dot(normal) * normal;
        const Vec3 correction =
            overlap * normal - std::min(slip.norm(), pair.friction * overlap) * slip.normalized();
        a.x -= a.inverseMass / (a.inverseMass + b.inverseMass) * correction;
        b.x += b.inverseMass / (a.inverseMass + b.inverseMass) * correction;
    }
}

} // namespace dtlab
