#pragma once

#include "ui/export/figure.h"
#include "ui/text/kit.h"

#include <QImage>

namespace dtlab {

struct Sheet {
    QSize size{1600, 900}; ///< In pixels.
    int dpi = 96;          ///< Sets the printed size.
};

/// Whether the path ends in .png, .svg or .pdf, and if not, why not.
Result<void> checkFigurePath(const QString& path);

QImage figureImage(const Figure& figure, const Sheet& sheet, const Kit& kit);
/// The format follows the path's ending. A PNG or an SVG also carries the experiment.
Result<void> saveFigure(const Figure& figure, const QString& path, const Sheet& sheet, const Kit& kit);

/// The keys of an experiment file, or of the experiment inside an exported PNG or SVG.
Result<Node> readExperimentKeys(const QString& path);

} // namespace dtlab
