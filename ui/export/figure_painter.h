#pragma once

#include "ui/export/figure.h"
#include "ui/text/typesetter.h"

#include <QImage>

namespace dtlab {

/// A figure's size in pixels. It fails where that is past the limit, or too small for its type.
Result<QSize> sheetSize(const Figure& figure, Typesetter& typesetter);

/// The first of its words that looks like TeX, and will be drawn as text. Empty if there is none.
Message texMistakeIn(const Figure& figure, Typesetter& typesetter);

/// Draws a figure, in its own style, over the whole of its sheetSize().
void paintFigure(QPainter& painter, const Figure& figure, QSize size, Typesetter& typesetter);

/// The failure of a picture that could not be allocated or encoded.
Message outOfMemory();

/// `magnification` is for a preview, which shows the same figure in fewer pixels.
Result<QImage> figureImage(const Figure& figure, Typesetter& typesetter, double magnification = 1);

} // namespace dtlab
