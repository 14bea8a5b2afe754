#pragma once

#include "ui/export/figure.h"
#include "ui/export/web/svg_canvas.h"
#include "ui/text/typesetter.h"

namespace dtlab {

/// A <figure> that plays without simulating. Each chart is an <svg> of its own, so that on a phone they stand
/// one under another. It is a pile of layers, each with what one moment adds and marked with that moment,
/// from 0 to 1. All together they are the finished figure; the page's script plays it by hiding those that
/// are still to come.
Result<QString> playingFigure(const Figure& figure, SvgStock& stock, Typesetter& typesetter,
                              const Progress& progress);

} // namespace dtlab
