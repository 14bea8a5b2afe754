#include "ui/scene/mesh.h"

#include <QColor>

#include <numbers>

namespace dtlab {
namespace {

constexpr double fullTurn = 2 * std::numbers::pi;

Vec3f colourOf(const Scene& scene, int object)
{
    constexpr std::array<QRgb, 6> usual{0x3F8BB5, 0xE0A030, 0x4F9D7A, 0xD9574A, 0x8A63B8, 0x86C0CF};
    const bool isFixed = object < std::ssize(scene.bodies) && scene.bodies[object].fixed;
    const std::string& chosen = scene.object(object).colour;
    const QColor colour = !chosen.empty() ? QColor(chosen.c_str())
                          : isFixed       ? QColor(0xB9B2A6)
                                          : QColor(usual[object % usual.size()]);
    return {colour.redF(), colour.greenF(), colour.blueF()};
}

class MeshBuilder {
public:
    explicit MeshBuilder(Mesh& mesh) : mesh_(mesh) {}

    void begin(int object, const Vec3f& colour)
    {
        first_ = static_cast<int>(mesh_.vertices.size());
        object_ = object;
        colour_ = colour;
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
    void addSphere(const Body& body)
    {
        constexpr int around = 32;
        constexpr int down = 16;
        for (int j = 0; j <= down; ++j) {
            for (int i = 0; i <= around; ++i) {
                const double ring = std::sin(fullTurn / 2 * j / down);
                const Vec3 normal = body.axes * Vec3(ring * std::cos(fullTurn * i / around),
                                                     std::cos(fullTurn / 2 * j / down),
                                                     ring * std::sin(fullTurn * i / around));
                addVertex(body.x + body.halfSize.x() * normal, normal);
            }
        }
        addGrid(around + 1, down + 1,
                [&](int i, int j) { return (i / (around / 4) + j / (down / 2)) % 2 == 0 ? 0.0F : 0.3F; });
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
                                   whitened(0.17F * static_cast<float>(stripes)),
                                   object_,
                                   true});
        }
    }

    void addCoil(const Vec3& from, const Vec3& to, double radius)
    {
        constexpr int turns = 9;
        constexpr int along = 12 * turns;
        constexpr int around = 4;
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
        addGrid(around + 1, along + 1, [](int, int) { return 0.0F; });
    }

private:
    Vec3f whitened(float share) const { return colour_ + share * (Vec3f::Ones() - colour_); }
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

    template <class Whiteness>
    void addGrid(int columns, int rows, const Whiteness& whiteness)
    {
        for (int j = 0; j + 1 < rows; ++j)
            for (int i = 0; i + 1 < columns; ++i)
                addQuad(j * columns + i, j * columns + i + 1, (j + 1) * columns + i + 1,
                        (j + 1) * columns + i, whitened(whiteness(i, j)));
    }

    Mesh& mesh_;
    int first_ = 0;
    int object_ = 0;
    Vec3f colour_ = Vec3f::Zero();
};

} // namespace

void buildMesh(const World& world, const Scene& scene, Mesh& mesh)
{
    mesh.vertices.clear();
    mesh.faces.clear();
    MeshBuilder builder(mesh);
    for (int object = 0; object < scene.objectCount(); ++object) {
        builder.begin(object, colourOf(scene, object));
        if (object >= world.groundIndex())
            builder.addCloth(world.cloths[object - world.groundIndex()],
                             world.particlesOf(world.cloths[object - world.groundIndex()]));
        else if (world.bodies[object].shape == Shape::Box)
            builder.addBox(world.bodies[object]);
        else
            builder.addSphere(world.bodies[object]);
    }
    for (const SpringSpec& spring : world.springs) {
        const Body& body = world.bodies[spring.body];
        const double size = body.halfSize.minCoeff();
        builder.begin(-1, {0.45F, 0.48F, 0.54F});
        builder.addCoil(spring.anchor, body.x + 0.9 * size * (spring.anchor - body.x).normalized(),
                        0.42 * size);
    }
}

} // namespace dtlab
