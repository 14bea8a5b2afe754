#include "ui/scene/render/shadows.h"

#include "core/base/hot.h"
#include "ui/scene/render/in_parallel.h"
#include "ui/scene/render/raster.h"

#include <QRect>

namespace dtlab {
namespace {

constexpr int skyCoarseness = 4;

/// A box blur of the cells inside `area`, which must be at least `radius` from the rim of the map.
void blur(std::vector<float>& map, std::vector<float>& scratch, int side, const QRect& area, int radius)
{
    scratch.resize(map.size());
    const float weight = 1 / static_cast<float>(2 * radius + 1);
    const auto row = [&](std::vector<float>& cells, int j, int shift) {
        return Eigen::ArrayXf::Map(&cells[static_cast<std::size_t>(j) * side + area.left() + shift],
                                   area.width());
    };
    for (int j = area.top() - radius; j <= area.bottom() + radius; ++j) {
        row(scratch, j, 0).setZero();
        for (int k = -radius; k <= radius; ++k)
            row(scratch, j, 0) += weight * row(map, j, k);
    }
    for (int j = area.top(); j <= area.bottom(); ++j) {
        row(map, j, 0).setZero();
        for (int k = -radius; k <= radius; ++k)
            row(map, j, 0) += weight * row(scratch, j + k, 0);
    }
}

} // namespace

void Shadows::cast(const Mesh& mesh, const View& view, int cells)
{
    const auto reach = static_cast<float>(0.66 * view.distance);
    cells_ = cells;
    perMetre_ = static_cast<float>(cells) / (2 * reach);
    const Vec3f middle = view.target.cast<float>() - static_cast<float>(view.target.y() / 2) * slant_;
    corner_ = {middle.x() - reach, middle.z() - reach};

    inParallel(2, [&](int part) {
        if (part == 0)
            castSunShade(mesh);
        else
            castSkyShade(mesh);
    });
    softenGround();
}

DTLAB_HOT void Shadows::castSunShade(const Mesh& mesh)
{
    heights_.assign(static_cast<std::size_t>(cells_) * cells_, -1e9F);
    shaded_.setEmpty();
    for (const Mesh::Face& face : mesh.faces) {
        std::array<RasterCorner<1>, 3> corners;
        for (int k = 0; k < 3; ++k) {
            const Vec3f& position = mesh.vertices[face.corners[k]].position;
            const Vec3f at = locate(position);
            corners[k] = {at.x(), at.y(), Eigen::Array<float, 1, 1>(at.z())};
            if (at.allFinite())
                shaded_.extend(at.head<2>()).extend(locate({position.x(), 0, position.z()}).head<2>());
        }
        fillTriangle(corners, {0, 0, cells_, cells_}, [&](std::size_t cell, const auto& height) {
            heights_[cell] = std::max(heights_[cell], height[0]);
        });
    }
}

DTLAB_HOT void Shadows::castSkyShade(const Mesh& mesh)
{
    const int side = cells_ / skyCoarseness;
    const float fadeHeight = 0.09F * static_cast<float>(cells_) / perMetre_;
    sky_.assign(static_cast<std::size_t>(side) * side, 0);
    for (const Mesh::Face& face : mesh.faces) {
        std::array<RasterCorner<1>, 3> corners;
        for (int k = 0; k < 3; ++k) {
            const Vec3f& position = mesh.vertices[face.corners[k]].position;
            const Vec3f below = locate({position.x(), 0, position.z()}) / skyCoarseness;
            corners[k] = {below.x(), below.y(),
                          Eigen::Array<float, 1, 1>(1 - std::abs(position.y()) / fadeHeight)};
        }
        fillTriangle(corners, {0, 0, side, side}, [&](std::size_t cell, const auto& nearness) {
            sky_[cell] = std::max(sky_[cell], std::min(nearness[0], 1.0F));
        });
    }
    const int radius = std::max(1, side / 110);
    for (int pass = 0; pass < 2; ++pass)
        blur(sky_, scratch_, side, QRect(0, 0, side, side).adjusted(radius, radius, -radius, -radius),
             radius);
}

DTLAB_HOT void Shadows::softenGround()
{
    const int radius = std::max(1, cells_ / 400);
    const auto margin = static_cast<float>(cells_) / 40;
    const auto rim = static_cast<float>(2 * skyCoarseness + radius);
    shade_.assign(heights_.size(), 0);
    if (shaded_.isEmpty())
        return;
    shaded_ = Eigen::AlignedBox2f(shaded_.min().array() - margin, shaded_.max().array() + margin)
                  .intersection({Eigen::Vector2f::Constant(rim),
                                 Eigen::Vector2f::Constant(static_cast<float>(cells_) - rim)});
    if (shaded_.isEmpty())
        return;

    const Eigen::AlignedBox2i box = shaded_.cast<int>();
    const QRect area(QPoint(box.min().x(), box.min().y()), QPoint(box.max().x(), box.max().y()));
    const int side = cells_ / skyCoarseness;
    for (int j = area.top(); j <= area.bottom(); ++j) {
        for (int i = area.left(); i <= area.right(); ++i) {
            const std::size_t cell = static_cast<std::size_t>(j) * cells_ + i;
            shade_[cell] =
                (heights_[cell] > 0 ? 0.5F : 0) + 0.5F * sky_[j / skyCoarseness * side + i / skyCoarseness];
        }
    }
    for (int pass = 0; pass < 2; ++pass)
        blur(shade_, scratch_, cells_, area, radius);
}

} // namespace dtlab
