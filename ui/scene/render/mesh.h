#pragma once

#include "ui/scene/render/camera.h"

#include <QColor>

namespace dtlab {

/// Everything to be drawn, as triangles in world space.
struct Mesh {
    struct Vertex {
        Vec3f position;
        Vec3f normal;
    };

    struct Face {
        std::array<int, 3> corners;
        Vec3f colour;
        int object; ///< As numbered in Scene; -1 for a spring, a joint or a pin.
        bool twoSided;
    };

    std::vector<Vertex> vertices;
    std::vector<Face> faces;
};

/// Reuses the mesh's memory.
void buildMesh(const World& world, const Scene& scene, const View& view, Mesh& mesh);

} // namespace dtlab
