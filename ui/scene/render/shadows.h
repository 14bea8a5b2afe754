#pragma once

#include "ui/scene/render/mesh.h"

namespace dtlab {

inline Vec3f towardsSun()
{
    return Vec3f(-0.52F, 0.76F, 0.39F).normalized();
}

/// What the sun does not reach. Each cell of a square of ground holds the height of the highest
/// thing on the ray from it to the sun. Without shadows, nothing seems to touch the ground.
class Shadows {
public:
    void cast(const Mesh& mesh, const View& view, int cells);

    /// A point's cell, and its height.
    Vec3f locate(const Vec3f& point) const
    {
        const Vec3f onGround = point - point.y() * slant_;
        return {(onGround.x() - corner_.x()) * perMetre_, (onGround.z() - corner_.y()) * perMetre_,
                point.y()};
    }

    float cellSize() const { return 1 / perMetre_; }

    /// From 0 in full shadow to 1 in the sun, for a located point.
    float sunAt(float u, float v, float height) const
    {
        return 1 - blend(heights_, u, v, [height](const Cells& tops) -> Cells {
                   return ((tops - height) * 1e20F).max(0.0F).min(1.0F);
               });
    }

    /// How much darker the ground is there, from 0 to 1, with soft edges.
    float groundShadeAt(float u, float v) const
    {
        return blend(shade_, u, v, [](const Cells& shades) { return shades; });
    }

    /// The cells outside which the ground has no shade.
    const Eigen::AlignedBox2f& shaded() const { return shaded_; }

private:
    /// The four around a point. Working on them all at once leaves the processor no branches to guess.
    using Cells = Eigen::Array4f;

    template <class Read>
    float blend(const std::vector<float>& map, float u, float v, const Read& read) const
    {
        u -= 0.5F;
        v -= 0.5F;
        const bool onMap =
            u >= 0 && v >= 0 && u < static_cast<float>(cells_ - 1) && v < static_cast<float>(cells_ - 1);
        if (!onMap)
            return 0;
        const int i = static_cast<int>(u);
        const int j = static_cast<int>(v);
        const float* cell = &map[static_cast<std::size_t>(j) * cells_ + i];
        const float s = u - static_cast<float>(i);
        const float t = v - static_cast<float>(j);
        return (read(Cells(cell[0], cell[1], cell[cells_], cell[cells_ + 1])) * Cells(1 - s, s, 1 - s, s) *
                Cells(1 - t, 1 - t, t, t))
            .sum();
    }

    void castSunShade(const Mesh& mesh);
    void castSkyShade(const Mesh& mesh);
    void softenGround();

    int cells_ = 0;
    float perMetre_ = 1;
    Eigen::Vector2f corner_ = Eigen::Vector2f::Zero();
    Vec3f slant_ = towardsSun() / towardsSun().y();
    Eigen::AlignedBox2f shaded_;
    std::vector<float> heights_;
    std::vector<float> shade_;
    std::vector<float> sky_; ///< Coarser: how much of the sky things close above the ground hide from it.
    std::vector<float> scratch_;
};

} // namespace dtlab
