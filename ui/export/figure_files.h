#pragma once

#include "lessons/files/user_files.h"
#include "ui/export/figure.h"
#include "ui/text/typesetter.h"

namespace dtlab {

/// Whether saveFigure() knows what to make of the path, and if not, why not.
Result<void> checkFigurePath(const QString& path);
bool isFolderPath(const QString& path);

/// The path's ending gives the format: .png, .svg, .pdf, .gif, .mp4, .csv for the charts' points, .tex for a
/// table of orders, or a slash for numbered frames. A PNG or an SVG also carries the experiment.
Result<void> saveFigure(const Figure& figure, const QString& path, Typesetter& typesetter,
                        const Progress& progress = {});

/// The keys of an experiment file or a recording, or of the experiment inside an exported PNG or SVG.
Result<Node> readExperimentKeys(const QString& path);

} // namespace dtlab
