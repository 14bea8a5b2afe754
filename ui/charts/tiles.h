#pragma once

#include "core/charts/chart.h"

#include <QRectF>

namespace dtlab {

/// Shares an area among charts, in order, in the rows that give each the shape it likes best.
std::vector<QRectF> tilesFor(std::span<const Chart> charts, const QRectF& area);

/// Tiles of one size, row by row.
std::vector<QRectF> evenTiles(std::size_t count, int columns, const QRectF& area);

} // namespace dtlab
