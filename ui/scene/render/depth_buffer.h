#pragma once

#include <QRect>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

namespace dtlab {

/// For each pixel, one over the depth of what is drawn there, or 0, and which object that is. Most of a
/// picture is bare backdrop, so it also knows which tiles have been touched, and only those are ever visited
/// again.
class DepthBuffer {
public:
    static constexpr int tileSide = 16;
    void clear(QSize size)
    {
        if (size == size_) {
            forEachTouchedSpan([this](std::size_t first, std::size_t end) {
                std::fill(&nearness[first], &nearness[end - 1] + 1, 0.0F);
            });
        } else {
            size_ = size;
            nearness.assign(static_cast<std::size_t>(size.width()) * size.height(), 0);
            // Read only where something has been drawn, so most of its memory is never touched.
            objects = std::make_unique_for_overwrite<int[]>(nearness.size());
        }
        touched_.assign(static_cast<std::size_t>(tilesAcross()) * (size.height() / tileSide + 1), 0);
    }

    /// Before drawing inside these bounds, which may be anywhere. The pixels around them count too.
    /// Only tiles in the band, which must be of whole ones, are marked, so that each thread can have a band.
    void touch(float left, float top, float right, float bottom, const QRect& band)
    {
        const auto tileOf = [](float edge, int limit) {
            return edge > 0 ? static_cast<int>(std::min(edge, static_cast<float>(limit - 1))) / tileSide : 0;
        };
        const int lastRow = std::min(tileOf(bottom + 2, size_.height()), band.bottom() / tileSide);
        for (int row = std::max(tileOf(top - 2, size_.height()), band.top() / tileSide); row <= lastRow;
             ++row)
            for (int column = tileOf(left - 2, size_.width()); column <= tileOf(right + 2, size_.width());
                 ++column)
                touched_[static_cast<std::size_t>(row) * tilesAcross() + column] = 1;
    }

    /// Calls `visit(first, end)` with runs of pixels, by their indices, row by row.
    template <class Visit>
    void forEachTouchedSpan(const Visit& visit) const
    {
        for (int y = 0; y < size_.height() && !touched_.empty(); ++y) {
            const auto tiles = touched_.begin() + static_cast<std::ptrdiff_t>(y / tileSide) * tilesAcross();
            const auto end = tiles + tilesAcross();
            const auto pixelOf = [&](auto tile) {
                return static_cast<std::size_t>(y) * size_.width() +
                       std::min<std::size_t>((tile - tiles) * tileSide, size_.width());
            };
            for (auto from = std::find(tiles, end, 1); from != end;) {
                const auto to = std::find(from, end, 0);
                visit(pixelOf(from), pixelOf(to));
                from = std::find(to, end, 1);
            }
        }
    }

    std::vector<float> nearness;
    std::unique_ptr<int[]> objects;

private:
    int tilesAcross() const { return (size_.width() + tileSide - 1) / tileSide; }

    QSize size_;
    std::vector<std::uint8_t> touched_;
};

} // namespace dtlab
