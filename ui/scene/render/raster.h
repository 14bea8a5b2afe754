#pragma once

#include <QRect>

#include <Eigen/Core>

#include <algorithm>
#include <array>
#include <cmath>

namespace dtlab {

/// A corner of a triangle on a grid of pixels, with values to be spread linearly across it.
template <int count>
struct RasterCorner {
    float x;
    float y;
    Eigen::Array<float, count, 1> values;
};

/// Calls `plot(index, values)` for each pixel of a band of whole rows whose centre is inside the triangle.
template <int count, class Plot>
void fillTriangle(std::array<RasterCorner<count>, 3> corners, const QRect& band, const Plot& plot)
{
    const int width = band.width();
    const int height = band.bottom() + 1;
    const auto order = [&](int i, int j) {
        if (corners[j].y < corners[i].y)
            std::swap(corners[i], corners[j]);
    };
    order(0, 1);
    order(1, 2);
    order(0, 1);
    const auto& [a, b, c] = corners;
    const float area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
    // This also turns away a world that has blown up.
    if (!std::isnormal(area))
        return;
    const Eigen::Array<float, count, 1> perX =
        ((b.values - a.values) * (c.y - a.y) - (c.values - a.values) * (b.y - a.y)) / area;
    const Eigen::Array<float, count, 1> perY =
        ((c.values - a.values) * (b.x - a.x) - (b.values - a.values) * (c.x - a.x)) / area;

    const auto firstPixelFrom = [](float edge, int limit) {
        return edge > 0.5F ? static_cast<int>(std::min(edge + 0.49999F, static_cast<float>(limit))) : 0;
    };
    const auto edgeAt = [](const RasterCorner<count>& top, const RasterCorner<count>& bottom, float y) {
        return top.x + (bottom.x - top.x) * (y - top.y) / (bottom.y - top.y);
    };
    for (int row = std::max(band.top(), firstPixelFrom(a.y, height)), end = firstPixelFrom(c.y, height);
         row < end; ++row) {
        const float y = static_cast<float>(row) + 0.5F;
        const float one = edgeAt(a, c, y);
        const float other = y < b.y || b.y == c.y ? edgeAt(a, b, y) : edgeAt(b, c, y);
        const int first = firstPixelFrom(std::min(one, other), width);
        const int last = firstPixelFrom(std::max(one, other), width);
        Eigen::Array<float, count, 1> values =
            a.values + perX * (static_cast<float>(first) + 0.5F - a.x) + perY * (y - a.y);
        for (int column = first; column < last; ++column, values += perX)
            plot(static_cast<std::size_t>(row) * width + column, values);
    }
}

} // namespace dtlab
