#pragma once

#include "ui/scene/render/camera.h"
#include "ui/style/theme.h"

class QPainter;

namespace dtlab {

/// Draws what the view asks to have marked, and the user's hand. They show through whatever is in
/// front, because contacts are mostly hidden between the things that touch.
void paintOverlays(QPainter& painter, const World& world, const View& view, QSize size, const Theme& theme);

/// Says which of two worlds this is, by a sign and a word, with a reading beside it if there is one.
void paintVerdictTag(QPainter& painter, QSize size, bool isCorrect, const QString& reading,
                     const Theme& theme);

} // namespace dtlab
