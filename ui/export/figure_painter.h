#pragma once

#include "ui/charts/annotations.h"
#include "ui/export/figure.h"
#include "ui/text/typesetter.h"

#include <QImage>

namespace dtlab {

/// A figure's size in pixels. It fails where that is past the limit, or too small for its type.
Result<QSize> sheetSize(const Figure& figure, Typesetter& typesetter);

/// Draws a figure, in its own style, over the whole of its sheetSize().
void paintFigure(QPainter& painter, const Figure& figure, QSize size, Typesetter& typesetter,
                 const Progress& progress = {});

/// Where one chart of a figure lies.
struct Panel {
    ChartKind kind = ChartKind::Time;
    QTransform toSheet; ///< From the pixels of `area`.
    PlotArea area;
    std::vector<Annotations::Grip> grips;
    std::vector<std::pair<QString, QRectF>> names; ///< On its curves.
};

/// Those that have axes.
std::vector<Panel> panelsOf(const Figure& figure, QSize size, Typesetter& typesetter);

/// The failure of a picture that could not be allocated or encoded.
Message outOfMemory();

/// `magnification` is for a preview, which shows the same figure in fewer pixels.
Result<QImage> figureImage(const Figure& figure, Typesetter& typesetter, double magnification = 1,
                           const Progress& progress = {});

} // namespace dtlab
