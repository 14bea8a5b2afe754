#pragma once

#include "ui/scene/render/mesh.h"

#include <numbers>

namespace dtlab {

inline constexpr double fullTurn = 2 * std::numbers::pi;

/// Pale when slack, and through yellow to red as it stretches by up to a tenth; blue where it is squeezed.
inline Vec3f strainColour(double strain)
{
    const Vec3f slack(0.9F, 0.9F, 0.88F);
    const Vec3f taut(0.97F, 0.78F, 0.2F);
    const auto share = static_cast<float>(std::sqrt(std::min(std::abs(strain) / 0.1, 1.0)));
    if (strain < 0)
        return slack + share * (Vec3f(0.15F, 0.4F, 0.8F) - slack);
    return share < 0.5F ? Vec3f(slack + 2 * share * (taut - slack))
                        : Vec3f(taut + (2 * share - 1) * (Vec3f(0.8F, 0.1F, 0.12F) - taut));
}

/// Appends shapes to a mesh, as triangles.
class MeshBuilder {
public:
    explicit MeshBuilder(Mesh& mesh) : mesh_(mesh) {}

    /// With `strains`, one for each particle, they give the colour instead.
    void begin(int object, const QColor& colour, std::vector<double> strains = {})
    {
        first_ = static_cast<int>(mesh_.vertices.size());
        object_ = object;
        colour_ = {colour.redF(), colour.greenF(), colour.blueF()};
        strains_ = std::move(strains);
    }

    /// Each face is set in a little, and joined to its neighbours by a bevel that catches the light.
    void addBox(const Body& body)
    {
        const double bevel = std::min(0.018, 0.2 * body.halfSize.minCoeff());
        for (int corner = 0; corner < 8; ++corner) {
            const Vec3 signs((corner & 1) * 2 - 1, (corner & 2) - 1, (corner & 4) / 2.0 - 1);
            for (int axis = 0; axis < 3; ++axis) {
                const Vec3 normal = signs[axis] * Vec3::Unit(axis);
                addVertex(body.toWorld(signs.cwiseProduct(body.halfSize) + bevel * (normal - signs)),
                          body.axes * normal);
            }
            addFace({3 * corner, 3 * corner + 1, 3 * corner + 2}, colour_);
        }
        for (int axis = 0; axis < 3; ++axis) {
            const int next = (axis + 1) % 3;
            const int last = (axis + 2) % 3;
            for (const int side : {0, 1 << axis})
                addQuad(3 * side + axis, 3 * (side | 1 << next) + axis,
                        3 * (side | 1 << next | 1 << last) + axis, 3 * (side | 1 << last) + axis, colour_);
            for (const int from : {0, 1 << next, 1 << last, 1 << next | 1 << last})
                addQuad(3 * from + next, 3 * (from | 1 << axis) + next, 3 * (from | 1 << axis) + last,
                        3 * from + last, colour_);
        }
    }

    /// In quarters of two shades, so that its spin shows.
    void addSphere(const Body& body, int around = 32)
    {
        const int down = around / 2;
        for (int j = 0; j <= down; ++j) {
            for (int i = 0; i <= around; ++i) {
                const double ring = std::sin(fullTurn / 2 * j / down);
                const Vec3 normal = body.axes * Vec3(ring * std::cos(fullTurn * i / around),
                                                     std::cos(fullTurn / 2 * j / down),
                                                     ring * std::sin(fullTurn * i / around));
                addVertex(body.x + body.halfSize.x() * normal, normal);
            }
        }
        addGrid(around + 1, down + 1, [&](int i, int j) {
            return (i / (around / 4) + j / (down / 2)) % 2 == 0 ? colour_ : whitened(0.3F);
        });
    }

    /// Checked like a tablecloth, so that its folds and its stretch show.
    void addCloth(const Cloth& cloth, std::span<const Particle> particles)
    {
        const auto at = [&](int i, int j) -> const Vec3& {
            return particles[std::clamp(j, 0, cloth.ny - 1) * cloth.nx + std::clamp(i, 0, cloth.nx - 1)].x;
        };
        for (int j = 0; j < cloth.ny; ++j)
            for (int i = 0; i < cloth.nx; ++i)
                addVertex(at(i, j),
                          (at(i, j + 1) - at(i, j - 1)).cross(at(i + 1, j) - at(i - 1, j)).normalized());
        const int stripe = std::max(1, (std::min(cloth.nx, cloth.ny) + 4) / 11);
        for (const Triangle& triangle : cloth.triangles) {
            const int corner = triangle[0] - cloth.first;
            const int stripes = corner % cloth.nx / stripe % 2 + corner / cloth.nx / stripe % 2;
            const int offset = first_ - cloth.first;
            mesh_.faces.push_back({{triangle[0] + offset, triangle[1] + offset, triangle[2] + offset},
                                   tinted(corner, 0.17F * static_cast<float>(stripes)),
                                   object_,
                                   true});
        }
    }

    /// Striped, so that its stretch shows.
    void addRope(const Cloth& rope, std::span<const Particle> particles)
    {
        constexpr int around = 8;
        Vec3 side = Vec3::UnitZ();
        for (int j = 0; j < rope.nx; ++j) {
            const Vec3 along =
                (particles[std::min(j + 1, rope.nx - 1)].x - particles[std::max(j - 1, 0)].x).normalized();
            // Carried on from the ring before, so that the tube does not twist.
            side -= side.dot(along) * along;
            side = side.norm() > 0.01 ? Vec3(side.normalized()) : Vec3(along.unitOrthogonal());
            for (int i = 0; i <= around; ++i) {
                const Vec3 normal = std::cos(fullTurn * i / around) * side +
                                    std::sin(fullTurn * i / around) * along.cross(side);
                addVertex(particles[j].x + rope.radius * normal, normal);
            }
        }
        addGrid(around + 1, rope.nx, [&](int, int j) { return tinted(j, j % 2 == 0 ? 0.0F : 0.35F); });
    }

    /// Each side is shaded smoothly, and checked so that its wobble shows: in squares for springs, and in
    /// triangles for tetrahedra.
    void addSoftBody(const SoftBody& soft, std::span<const Particle> particles)
    {
        const std::array strides{1, soft.points[0], soft.points[0] * soft.points[1]};
        for (int side = 0; side < 6; ++side) {
            const int axis = side / 2;
            const int u = (axis + 1 + side % 2) % 3;
            const int w = (axis + 2 - side % 2) % 3;
            const int origin = side % 2 == 0 ? (soft.points[axis] - 1) * strides[axis] : 0;
            const auto index = [&](int i, int j) {
                return origin + std::clamp(i, 0, soft.points[u] - 1) * strides[u] +
                       std::clamp(j, 0, soft.points[w] - 1) * strides[w];
            };
            const auto at = [&](int i, int j) -> const Vec3& { return particles[index(i, j)].x; };
            first_ = static_cast<int>(mesh_.vertices.size());
            for (int j = 0; j < soft.points[w]; ++j)
                for (int i = 0; i < soft.points[u]; ++i)
                    addVertex(at(i, j),
                              (at(i + 1, j) - at(i - 1, j)).cross(at(i, j + 1) - at(i, j - 1)).normalized());
            const auto colourAt = [&](int i, int j, bool isPale) {
                return tinted(index(i, j), isPale ? 0.16F : 0.0F);
            };
            if (soft.hasSprings)
                addGrid(soft.points[u], soft.points[w],
                        [&](int i, int j) { return colourAt(i, j, (i + j) % 2 == 1); });
            else
                addTriangleGrid(soft.points[u], soft.points[w], origin / strides[axis], colourAt);
        }
    }

    /// With closed ends. Given a `mark` across it, it has stripes that start there, so that its turning
    /// shows.
    void addCylinder(const Vec3& from, const Vec3& to, double radius, const std::optional<Vec3>& mark = {})
    {
        constexpr int around = 16;
        if (!((to - from).norm() > 0))
            return;
        const Vec3 axis = (to - from).normalized();
        const Vec3 side = mark.value_or(axis.unitOrthogonal());
        first_ = static_cast<int>(mesh_.vertices.size());
        // Six rings: an end's centre and its rim, the same rim as part of the wall, and all that again in
        // reverse.
        for (int ring = 0; ring < 6; ++ring) {
            for (int i = 0; i <= around; ++i) {
                const Vec3 outward = std::cos(fullTurn * i / around) * side +
                                     std::sin(fullTurn * i / around) * axis.cross(side);
                addVertex((ring < 3 ? from : to) + (ring % 5 == 0 ? 0 : radius) * outward,
                          ring < 2   ? Vec3(-axis)
                          : ring < 4 ? outward
                                     : axis);
            }
        }
        addGrid(around + 1, 6, [&](int i, int) { return mark && i / 2 % 2 == 1 ? whitened(0.6F) : colour_; });
    }

    void addCoil(const Vec3& from, const Vec3& to, double radius)
    {
        constexpr int turns = 9;
        constexpr int along = 12 * turns;
        constexpr int around = 4;
        if (!((to - from).norm() > 0))
            return;
        const Vec3 axis = (to - from).normalized();
        const Vec3 side = axis.unitOrthogonal();
        for (int j = 0; j <= along; ++j) {
            const double angle = fullTurn * turns * j / along;
            const Vec3 outward = std::cos(angle) * side + std::sin(angle) * axis.cross(side);
            const double taper = std::min(1.0, std::min(j, along - j) / 8.0);
            for (int i = 0; i <= around; ++i) {
                const Vec3 normal =
                    std::cos(fullTurn * i / around) * outward + std::sin(fullTurn * i / around) * axis;
                addVertex(from + (to - from) * j / along + taper * radius * outward + 0.15 * radius * normal,
                          normal);
            }
        }
        addGrid(around + 1, along + 1, [&](int, int) { return colour_; });
    }

private:
    Vec3f whitened(float share) const { return colour_ + share * (Vec3f::Ones() - colour_); }
    Vec3f tinted(int particle, float whiteness) const
    {
        return strains_.empty() ? whitened(whiteness) : strainColour(strains_[particle]);
    }
    void addVertex(const Vec3& position, const Vec3& normal)
    {
        mesh_.vertices.push_back({position.cast<float>(), normal.cast<float>()});
    }

    /// Wound so that it faces the way its normals do.
    void addFace(std::array<int, 3> corners, const Vec3f& colour)
    {
        for (int& corner : corners)
            corner += first_;
        const Mesh::Vertex& a = mesh_.vertices[corners[0]];
        if ((mesh_.vertices[corners[1]].position - a.position)
                .cross(mesh_.vertices[corners[2]].position - a.position)
                .dot(a.normal) < 0)
            std::swap(corners[1], corners[2]);
        mesh_.faces.push_back({corners, colour, object_, false});
    }

    void addQuad(int a, int b, int c, int d, const Vec3f& colour)
    {
        addFace({a, b, c}, colour);
        addFace({a, c, d}, colour);
    }

    template <class ColourAt>
    void addGrid(int columns, int rows, const ColourAt& colourAt)
    {
        for (int j = 0; j + 1 < rows; ++j)
            for (int i = 0; i + 1 < columns; ++i)
                addQuad(j * columns + i, j * columns + i + 1, (j + 1) * columns + i + 1,
                        (j + 1) * columns + i, colourAt(i, j));
    }

    /// Each square is cut along the diagonal whose ends have an even i + j + layer, as the tetrahedra under
    /// it are.
    template <class ColourAt>
    void addTriangleGrid(int columns, int rows, int layer, const ColourAt& colourAt)
    {
        for (int j = 0; j + 1 < rows; ++j) {
            for (int i = 0; i + 1 < columns; ++i) {
                const int low = j * columns + i;
                const int high = low + columns;
                const bool rises = (i + j + layer) % 2 == 0;
                addFace({low, low + 1, rises ? high + 1 : high}, colourAt(i, j, rises));
                addFace({rises ? low : low + 1, high + 1, high}, colourAt(i, j, !rises));
            }
        }
    }

    Mesh& mesh_;
    int first_ = 0;
    int object_ = 0;
    Vec3f colour_ = Vec3f::Zero();
    std::vector<double> strains_;
};

} // namespace dtlab
