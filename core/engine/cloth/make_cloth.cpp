#include "core/engine/cloth/make_cloth.h"

#include <algorithm>
#include <span>
#include <utility>

namespace dtlab {
namespace {

/// The index in the world of point (i, j).
int particleAt(const Cloth& cloth, int i, int j)
{
    return cloth.first + j * cloth.nx + i;
}

/// Links every point (i, j) to (i + di, j + dj). The links are ordered in two colours, as in red-black
/// Gauss-Seidel: no two of one colour have a particle in common. So the processor can solve several at once,
/// and the order of solving does not make the cloth lean to one side.
void addLinks(Cloth& cloth, const std::vector<Particle>& particles, int di, int dj, double compliance)
{
    for (int colour = 0; colour < 2; ++colour) {
        for (int j = 0; j + dj < cloth.ny; ++j) {
            for (int i = std::max(0, -di); i < cloth.nx - std::max(0, di); ++i) {
                if ((dj > 0 ? j / dj : i / di) % 2 != colour)
                    continue;
                const int a = particleAt(cloth, i, j);
                const int b = particleAt(cloth, i + di, j + dj);
                cloth.links.push_back({a, b, (particles[a].x - particles[b].x).norm(), compliance});
            }
        }
    }
}

/// The mesh that collides and catches the wind: two triangles for each square, and their edges.
void addSurface(Cloth& cloth)
{
    for (const Link& link : std::span(cloth.links).first(cloth.structuralLinks))
        cloth.edges.push_back({link.a, link.b});
    for (int j = 0; j + 1 < cloth.ny; ++j) {
        for (int i = 0; i + 1 < cloth.nx; ++i) {
            const int corner = particleAt(cloth, i, j);
            const int opposite = particleAt(cloth, i + 1, j + 1);
            cloth.triangles.push_back({corner, opposite, corner + 1});
            cloth.triangles.push_back({corner, opposite - 1, opposite});
            cloth.edges.push_back({corner, opposite});
        }
    }
}

/// Ties each free particle to its nearest pins.
void addTethers(Cloth& cloth, const std::vector<Particle>& particles, std::vector<int> pins)
{
    constexpr int maxTethers = 4; // Four hold up a hammock. Further ones would hardly ever be taut.
    const auto used = std::min<std::ptrdiff_t>(maxTethers, std::ssize(pins));
    for (int index = cloth.first; index < cloth.first + cloth.size; ++index) {
        if (particles[index].inverseMass == 0)
            continue;
        const auto distanceTo = [&](int pin) { return (particles[index].x - particles[pin].x).norm(); };
        std::ranges::partial_sort(pins, pins.begin() + used, {},
                                  [&](int pin) { return std::pair(distanceTo(pin), pin); });
        for (const int pin : std::span(pins).first(used))
            cloth.tethers.push_back({index, pin, distanceTo(pin)});
    }
}

/// Lays out nx by ny particles from `corner`, and adds the structural links, which run along the threads.
Cloth makeGrid(const ThreadSpec& spec, std::array<int, 2> points, const Vec3& corner, const Vec3& alongI,
               const Vec3& alongJ, const std::vector<int>& pins, std::vector<Particle>& particles)
{
    const auto [nx, ny] = points;
    Cloth cloth{.nx = nx,
                .ny = ny,
                .spacing = {alongI.norm(), alongJ.norm()},
                .model = spec.model,
                .limitsStrain = spec.model == ClothModel::Xpbd && spec.strainLimiting.value_or(spec.tethers),
                .wind = spec.wind};
    cloth.first = static_cast<int>(particles.size());
    cloth.size = nx * ny;
    cloth.particleMass = spec.mass / cloth.size;
    cloth.radius = cloth.clearance = spec.thickness / 2;
    cloth.margin = cloth.radius / 2;
    cloth.friction = spec.friction;
    cloth.drag = spec.drag;
    cloth.hasSprings = isMadeOfSprings(spec.model);
    cloth.isImplicit = spec.model == ClothModel::Implicit;
    cloth.longestEdge = (alongI + alongJ).norm();
    // The middle of a square is half a diagonal from its corners, so any less would let a particle through.
    constexpr double minDistance = 0.65; // In diagonals. What is over a half allows for stretch.
    if (spec.selfCollision)
        cloth.selfCollisionDistance = std::max(spec.thickness, minDistance * cloth.longestEdge);

    for (int j = 0; j < ny; ++j) {
        for (int i = 0; i < nx; ++i) {
            const Vec3 x = corner + i * alongI + j * alongJ;
            particles.push_back(
                {.x = x, .inverseMass = 1 / cloth.particleMass, .xPrev = x, .v = spec.velocity});
        }
    }
    std::vector<int> pinned;
    for (const int pin : pins) {
        pinned.push_back(cloth.first + pin);
        particles[pinned.back()].inverseMass = 0;
        particles[pinned.back()].v.setZero();
    }

    const double compliance = isMadeOfSprings(spec.model) ? 1 / spec.stiffness : spec.compliance;
    addLinks(cloth, particles, 1, 0, compliance);
    addLinks(cloth, particles, 0, 1, compliance);
    cloth.structuralLinks = static_cast<int>(cloth.links.size());
    cloth.isTaut.resize(cloth.structuralLinks);
    addSurface(cloth);
    if (compliance == 0 && spec.tethers)
        addTethers(cloth, particles, pinned);
    return cloth;
}

} // namespace

/// Makes a cloth with structural, shear and bending links, and appends its particles to `particles`.
Cloth makeCloth(const ClothSpec& spec, std::vector<Particle>& particles)
{
    const Quat orientation = spec.orientation();
    const Vec3 width = orientation * Vec3(spec.size[0], 0, 0);
    const Vec3 depth = orientation * Vec3(0, 0, spec.size[1]);
    std::vector<int> pins;
    pins.reserve(spec.pins.size());
    for (const auto& [i, j] : spec.pins)
        pins.push_back(j * spec.points[0] + i);
    Cloth cloth = makeGrid(spec, spec.points, spec.position - (width + depth) / 2,
                           width / (spec.points[0] - 1), depth / (spec.points[1] - 1), pins, particles);

    // Diagonal links resist shear. As springs, they must be no stiffer than the structural ones.
    const double minCompliance = isMadeOfSprings(spec.model) ? 1 / spec.stiffness : 0;
    addLinks(cloth, particles, 1, 1, std::max(minCompliance, spec.shearCompliance));
    addLinks(cloth, particles, -1, 1, std::max(minCompliance, spec.shearCompliance));
    // A link that skips a particle is shortened by a fold, and so resists bending.
    addLinks(cloth, particles, 2, 0, std::max(minCompliance, spec.bendCompliance));
    addLinks(cloth, particles, 0, 2, std::max(minCompliance, spec.bendCompliance));
    return cloth;
}

/// Makes a rope, which has structural links only, and appends its particles to `particles`. An end that is
/// tied to a fixed body is simply pinned.
Cloth makeRope(const Scene& scene, const RopeSpec& spec, std::vector<Particle>& particles)
{
    std::vector<int> pins = spec.pins;
    for (const auto& [end, point] : {std::pair(spec.from, 0), std::pair(spec.to, spec.points - 1)})
        if (end.body && scene.bodies[*end.body].fixed && std::ranges::count(pins, point) == 0)
            pins.push_back(point);
    const auto [from, to] = endsOf(scene, spec);
    Cloth rope = makeGrid(spec, {spec.points, 1}, from, (to - from) / (spec.points - 1), Vec3::Zero(), pins,
                          particles);
    if (!spec.hasLinks) {
        rope.links.clear();
        rope.edges.clear();
        rope.tethers.clear();
        rope.isTaut.clear();
        rope.structuralLinks = 0;
    }
    return rope;
}

} // namespace dtlab
