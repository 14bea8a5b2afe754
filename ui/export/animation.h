#pragma once

#include "ui/export/figure.h"
#include "ui/text/typesetter.h"

namespace dtlab {

// A figure from the start of its run to the end, at 25 frames a second, inside the axes of the whole run.
// Where no chart has time in it, the curves are drawn one after another.

/// It loops, after a second's rest on the last frame.
Result<QByteArray> gifOf(const Figure& figure, Typesetter& typesetter, const Progress& progress);

/// As frame-0001.png and so on. Frames left there by a longer animation are removed.
Result<void> saveFrames(const Figure& figure, const QString& folder, Typesetter& typesetter,
                        const Progress& progress);

} // namespace dtlab
