#include "core/engine/soft/make_soft_body.h"

#include "core/engine/soft/elasticity.h"

#include <algorithm>
#include <map>

namespace dtlab {
namespace {

/// The place (i, j, k) of a point in the block.
using Index3 = Eigen::Array3i;

/// The index in the world of the particle at a place.
int softParticleAt(const SoftBody& soft, const Index3& at)
{
    return soft.first + (at.z() * soft.points[1] + at.y()) * soft.points[0] + at.x();
}

/// The place of the block's particle number `offset`.
Index3 placeOf(const SoftBody& soft, int offset)
{
    const auto [nx, ny, nz] = soft.points;
    return {offset % nx, offset / nx % ny, offset / (nx * ny)};
}

/// Structural springs run along the edges of each cell. Shear springs cross its faces, and without them it
/// would fold flat.
void addSprings(SoftBody& soft, const std::vector<Particle>& particles, double stiffness)
{
    const std::array<Index3, 9> directions{{{1, 0, 0},
                                            {0, 1, 0},
                                            {0, 0, 1},
                                            {1, 1, 0},
                                            {-1, 1, 0},
                                            {1, 0, 1},
                                            {-1, 0, 1},
                                            {0, 1, 1},
                                            {0, -1, 1}}};
    for (const Index3& direction : directions) {
        for (int offset = 0; offset < soft.size; ++offset) {
            const Index3 other = placeOf(soft, offset) + direction;
            if ((other < 0).any() || (other >= Index3(soft.points.data())).any())
                continue;
            const int a = soft.first + offset;
            const int b = softParticleAt(soft, other);
            soft.links.push_back({a, b, (particles[a].x - particles[b].x).norm(), 1 / stiffness});
        }
    }
}

/// Cuts each cell into five tetrahedra: one on every second corner, and one under each of the four corners
/// between. Neighbouring cells are mirror images, so that their faces fit and the block leans no way.
void addTetrahedra(SoftBody& soft, const std::vector<Particle>& particles)
{
    // A corner is numbered by three bits, one for each axis.
    constexpr std::array<std::array<int, 4>, 5> cut{
        {{0, 3, 5, 6}, {1, 0, 3, 5}, {2, 0, 3, 6}, {4, 0, 5, 6}, {7, 3, 5, 6}}};
    for (int offset = 0; offset < soft.size; ++offset) {
        const Index3 cell = placeOf(soft, offset);
        if ((cell + 1 >= Index3(soft.points.data())).any())
            continue;
        for (std::array<int, 4> corners : cut) {
            for (int& corner : corners) {
                corner ^= cell.sum() % 2;
                corner = softParticleAt(soft, cell + Index3(corner & 1, corner >> 1 & 1, corner >> 2));
            }
            std::ranges::sort(corners);
            soft.tetrahedra.push_back(makeTetrahedron(corners, particles));
        }
    }
}

/// Lists each edge of the tetrahedra once, as a link that exerts no force of its own.
void addEdges(SoftBody& soft, const std::vector<Particle>& particles)
{
    std::map<std::array<int, 2>, int> linkOf;
    for (Tetrahedron& tetrahedron : soft.tetrahedra) {
        for (std::size_t edge = 0; edge < tetrahedronEdges.size(); ++edge) {
            const int a = tetrahedron.corners[tetrahedronEdges[edge][0]];
            const int b = tetrahedron.corners[tetrahedronEdges[edge][1]];
            const auto [entry, isNew] = linkOf.try_emplace({a, b}, static_cast<int>(soft.links.size()));
            if (isNew)
                soft.links.push_back({a, b, (particles[a].x - particles[b].x).norm()});
            tetrahedron.links[edge] = entry->second;
        }
    }
}

/// Mass lumping: each tetrahedron gives a quarter of its mass to each of its corners.
void lumpMasses(const SoftBody& soft, std::vector<Particle>& particles, double density)
{
    std::vector<double> volumes(soft.size);
    for (const Tetrahedron& tetrahedron : soft.tetrahedra)
        for (const int corner : tetrahedron.corners)
            volumes[corner - soft.first] += tetrahedron.volume / 4;
    for (int i = 0; i < soft.size; ++i)
        particles[soft.first + i].inverseMass = 1 / (density * volumes[i]);
}

/// Triangulates one of the block's six faces, wound so that every normal points outwards.
void addFace(SoftBody& soft, int axis, bool isHigh)
{
    const int u = (axis + (isHigh ? 1 : 2)) % 3;
    const int w = (axis + (isHigh ? 2 : 1)) % 3;
    const auto at = [&](int i, int j) {
        Index3 place;
        place[axis] = isHigh ? soft.points[axis] - 1 : 0;
        place[u] = i;
        place[w] = j;
        return softParticleAt(soft, place);
    };
    for (int j = 0; j + 1 < soft.points[w]; ++j) {
        for (int i = 0; i + 1 < soft.points[u]; ++i) {
            soft.triangles.push_back({at(i, j), at(i + 1, j), at(i + 1, j + 1)});
            soft.triangles.push_back({at(i, j), at(i + 1, j + 1), at(i, j + 1)});
        }
    }
}

} // namespace

/// Makes a soft body, and appends its particles to `particles`. Its triangles come face by face of the block,
/// two for each square.
SoftBody makeSoftBody(const SoftSpec& spec, std::vector<Particle>& particles)
{
    // Both are fractions of a cell, so that they scale with the mesh.
    constexpr double collisionRadius = 0.03; // Too thin to see, but enough to give a box's corner a normal.
    constexpr double margin = 0.1;           // For velocity that the solve adds after contacts are found.
    const Vec3 spacing = spec.size.array() / (Index3(spec.points.data()) - 1).cast<double>();
    SoftBody soft{
        .points = spec.points, .model = spec.model, .material = Material::of(spec.young, spec.poisson)};
    soft.hasSprings = spec.model == SoftModel::Springs;
    soft.isImplicit = spec.model != SoftModel::Xpbd && spec.integrator == SoftIntegrator::BackwardEuler;
    soft.drag = spec.drag;
    soft.first = static_cast<int>(particles.size());
    soft.size = spec.points[0] * spec.points[1] * spec.points[2];
    soft.particleMass = spec.mass / soft.size;
    soft.radius = collisionRadius * spacing.minCoeff();
    soft.margin = margin * spacing.minCoeff();
    soft.friction = spec.friction;
    soft.longestEdge = spacing.norm();

    const Quat orientation = spec.orientation();
    for (int offset = 0; offset < soft.size; ++offset) {
        const Vec3 local = placeOf(soft, offset).cast<double>() * spacing.array() - spec.size.array() / 2;
        const Vec3 x = spec.position + orientation * local;
        particles.push_back({.x = x, .inverseMass = 1 / soft.particleMass, .xPrev = x, .v = spec.velocity});
    }
    if (soft.hasSprings) {
        addSprings(soft, particles, spec.stiffness);
    } else {
        addTetrahedra(soft, particles);
        addEdges(soft, particles);
        lumpMasses(soft, particles, spec.mass / spec.size.prod());
    }
    if (spec.model == SoftModel::Xpbd)
        soft.constraints.resize(soft.tetrahedra.size());
    for (int face = 0; face < 6; ++face)
        addFace(soft, face / 2, face % 2 == 1);
    // On a closed surface, each edge belongs to two triangles, which run along it in opposite directions.
    for (const Triangle& triangle : soft.triangles)
        for (int k = 0; k < 3; ++k)
            if (triangle[k] < triangle[(k + 1) % 3])
                soft.edges.push_back({triangle[k], triangle[(k + 1) % 3]});
    return soft;
}

} // namespace dtlab
