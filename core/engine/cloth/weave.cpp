#include "core/engine/cloth/weave.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace dtlab {
namespace {

int particleAt(const Cloth& cloth, int i, int j)
{
    return cloth.first + j * cloth.nx + i;
}

/// Links every point (i, j) to (i + di, j + dj). They go in two rounds, in each of which no two links
/// share a particle: then no link waits for the one before, and the cloth leans to neither side.
void addLinks(Cloth& cloth, const std::vector<Particle>& particles, int di, int dj, double compliance)
{
    for (int round = 0; round < 2; ++round) {
        for (int j = 0; j + dj < cloth.ny; ++j) {
            for (int i = std::max(0, -di); i < cloth.nx - std::max(0, di); ++i) {
                if ((dj > 0 ? j / dj : i / di) % 2 != round)
                    continue;
                const int a = particleAt(cloth, i, j);
                const int b = particleAt(cloth, i + di, j + dj);
                cloth.links.push_back({a, b, (particles[a].x - particles[b].x).norm(), compliance});
            }
        }
    }
}

void addSurface(Cloth& cloth)
{
    for (const Link& link : std::span(cloth.links).first(cloth.weaveLinks))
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

void addTethers(Cloth& cloth, const std::vector<Particle>& particles, std::vector<int> pins)
{
    // Four hold up a hammock; further ones would hardly ever be taut.
    const auto used = std::min<std::ptrdiff_t>(4, std::ssize(pins));
    for (int index = cloth.first; index < cloth.first + cloth.size(); ++index) {
        if (particles[index].inverseMass == 0)
            continue;
        const auto distanceTo = [&](int pin) { return (particles[index].x - particles[pin].x).norm(); };
        std::ranges::partial_sort(pins, pins.begin() + used, {},
                                  [&](int pin) { return std::pair(distanceTo(pin), pin); });
        for (const int pin : std::span(pins).first(used))
            cloth.tethers.push_back({index, pin, distanceTo(pin)});
    }
}

} // namespace

Cloth weave(const ClothSpec& spec, const Quat& orientation, std::vector<Particle>& particles)
{
    const auto [nx, ny] = spec.points;
    const double dx = spec.size[0] / (nx - 1);
    const double dz = spec.size[1] / (ny - 1);
    Cloth cloth{.first = static_cast<int>(particles.size()),
                .nx = nx,
                .ny = ny,
                .particleMass = spec.mass / (nx * ny),
                .radius = spec.thickness / 2,
                .friction = spec.friction,
                .drag = spec.drag,
                .longestEdge = std::hypot(dx, dz),
                .wind = spec.wind};

    for (int j = 0; j < ny; ++j) {
        for (int i = 0; i < nx; ++i) {
            const Vec3 x =
                spec.position + orientation * Vec3(i * dx - spec.size[0] / 2, 0, j * dz - spec.size[1] / 2);
            particles.push_back(
                {.x = x, .inverseMass = 1 / cloth.particleMass, .xPrev = x, .v = spec.velocity});
        }
    }
    std::vector<int> pins;
    for (const auto& [i, j] : spec.pins) {
        pins.push_back(particleAt(cloth, i, j));
        particles[pins.back()].inverseMass = 0;
        particles[pins.back()].v.setZero();
    }

    addLinks(cloth, particles, 1, 0, spec.compliance);
    addLinks(cloth, particles, 0, 1, spec.compliance);
    cloth.weaveLinks = static_cast<int>(cloth.links.size());
    addLinks(cloth, particles, 1, 1, spec.shearCompliance);
    addLinks(cloth, particles, -1, 1, spec.shearCompliance);
    // A link that skips a particle is shortened by a fold, and so resists bending.
    addLinks(cloth, particles, 2, 0, spec.bendCompliance);
    addLinks(cloth, particles, 0, 2, spec.bendCompliance);
    addSurface(cloth);
    if (spec.compliance == 0)
        addTethers(cloth, particles, pins);
    return cloth;
}

} // namespace dtlab
