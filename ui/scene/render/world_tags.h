#pragma once

#include "core/charts/scene_charts.h"
#include "ui/style/theme.h"

class QPainter;

// Where several worlds stand side by side: the place of each, and its name.

namespace dtlab {

/// Names one of several worlds, in its top left corner, with a reading on the right.
void paintWorldTag(QPainter& painter, QSize size, const WorldTag& tag, const QString& reading,
                   const Theme& theme);
/// The column and the row of one of `count` worlds side by side, and how many of each there are.
struct WorldCell {
    int column = 0;
    int row = 0;
    int columns = 1;
    int rows = 1;
};
WorldCell cellOf(std::size_t world, std::size_t count, SceneVariant::Role role);

} // namespace dtlab
