#pragma once

#include "ui/scene/render/camera.h"
#include "ui/style/theme.h"

class QPainter;

namespace dtlab {

/// Draws what the view asks to have marked, and the user's hand. They show through whatever is in
/// front, because contacts are mostly hidden between the things that touch.
void paintOverlays(QPainter& painter, const World& world, const View& view, QSize size, const Theme& theme);

/// A dot on each point of a cloth or a rope, and a ring on the one that a click would pin or free.
void paintPoints(QPainter& painter, const World& world, const Lattice& lattice, std::optional<int> aimedAt,
                 const Camera& camera, const Theme& theme);
/// The point that is nearest to a pixel, counted from the lattice's first. None if all are far from it.
std::optional<int> pointNear(QPointF pixel, const World& world, const Lattice& lattice, const Camera& camera);

} // namespace dtlab
