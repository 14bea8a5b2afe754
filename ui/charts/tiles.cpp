#include "ui/charts/tiles.h"

#include <algorithm>
#include <utility>

namespace dtlab {
namespace {

/// Width over height.
double likedShape(const Chart& chart)
{
    return infoOn(chart.kind).shape;
}

/// `rowEnds` holds the index after the last chart of each row.
std::vector<QRectF> tilesInRows(std::span<const Chart> charts, const std::vector<std::size_t>& rowEnds,
                                const QRectF& area)
{
    const auto weightOf = [&](std::size_t first, std::size_t end) {
        const bool onlyTime = end == first + 1 && charts[first].kind == ChartKind::Time;
        return onlyTime ? 0.8 : 1.0;
    };
    double weights = 0;
    for (std::size_t row = 0; row < rowEnds.size(); ++row)
        weights += weightOf(row == 0 ? 0 : rowEnds[row - 1], rowEnds[row]);

    std::vector<QRectF> tiles;
    double top = area.top();
    for (const std::size_t end : rowEnds) {
        const std::span<const Chart> row = charts.subspan(tiles.size(), end - tiles.size());
        const double height = area.height() * weightOf(tiles.size(), end) / weights;
        // A chart with equal axes is only as large as its shorter side, so its neighbours leave it more room.
        const double widest = std::ranges::any_of(row, &Chart::equalAspect) ? 1.25 : 1.7;
        double shapes = 0;
        for (const Chart& chart : row)
            shapes += std::min(likedShape(chart), widest);
        double left = area.left();
        for (const Chart& chart : row) {
            tiles.emplace_back(left, top, area.width() * std::min(likedShape(chart), widest) / shapes,
                               height);
            left = tiles.back().right();
        }
        top += height;
    }
    return tiles;
}

} // namespace

std::vector<QRectF> tilesFor(std::span<const Chart> charts, const QRectF& area)
{
    // A 3D view is best large, with a chart or two beside it.
    if (charts.size() > 1 && charts.size() <= 3 && charts[0].kind == ChartKind::Scene &&
        area.width() > 1.5 * area.height()) {
        const double split = 0.58 * area.width();
        std::vector<QRectF> tiles = evenTiles(charts.size() - 1, 1, area.adjusted(split, 0, 0, 0));
        tiles.insert(tiles.begin(), QRectF(area.topLeft(), QSizeF(split, area.height())));
        return tiles;
    }
    std::vector<QRectF> best(charts.size());
    double leastStrain = std::numeric_limits<double>::infinity();
    for (std::size_t columns = 1; columns <= charts.size(); ++columns) {
        // Try an even grid, the same under one wide chart, and rows that keep charts of one kind together.
        for (const int scheme : {0, 1, 2}) {
            std::vector<std::size_t> rowEnds;
            for (std::size_t i = 1; i <= charts.size(); ++i) {
                const std::size_t inRow = i - (rowEnds.empty() ? 0 : rowEnds.back());
                if (i == charts.size() || inRow == columns || (scheme == 1 && i == 1) ||
                    (scheme == 2 && charts[i].kind != charts[i - 1].kind))
                    rowEnds.push_back(i);
            }
            const std::vector<QRectF> tiles = tilesInRows(charts, rowEnds, area);
            double strain = 0;
            // A chart against time minds its shape far less than one with equal axes does.
            for (std::size_t i = 0; i < tiles.size(); ++i)
                strain += (charts[i].kind == ChartKind::Time ? 0.3
                           : charts[i].equalAspect           ? 2
                                                             : 1) *
                          std::pow(std::log(tiles[i].width() / tiles[i].height() / likedShape(charts[i])), 2);
            if (scheme == 2 && rowEnds.size() + 2 < charts.size())
                strain /= 2;
            if (strain < leastStrain) {
                leastStrain = strain;
                best = tiles;
            }
        }
    }
    return best;
}

std::vector<QRectF> evenTiles(std::size_t count, int columns, const QRectF& area)
{
    const QSizeF size(area.width() / columns,
                      area.height() / std::ceil(static_cast<double>(count) / columns));
    std::vector<QRectF> tiles;
    for (int i = 0; std::cmp_less(i, count); ++i) {
        const int row = i / columns;
        const int column = i % columns;
        tiles.emplace_back(area.topLeft() + QPointF(column * size.width(), row * size.height()), size);
    }
    return tiles;
}

} // namespace dtlab
