#pragma once

#include "ui/export/figure.h"
#include "ui/text/typesetter.h"

namespace dtlab {

// A figure from the start of its run to the end, at 25 frames a second, inside the axes of the whole run.
// Where no chart has time in it, the curves are drawn one after another.

inline constexpr int framesPerSecond = 25;

using FrameSink = std::function<Result<void>(const Figure& frame, bool isLast)>;
Result<void> forEachFrame(Figure figure, const Progress& progress, const FrameSink& sink);

/// When the curves come into being; nothing if they are there from the start.
std::optional<Range> timesOf(const std::vector<Chart>& charts);

/// It loops, after a second's rest on the last frame.
Result<QByteArray> gifOf(const Figure& figure, Typesetter& typesetter, const Progress& progress);

/// As frame-0001.png and so on. Frames left there by a longer animation are removed.
Result<void> saveFrames(const Figure& figure, const QString& folder, Typesetter& typesetter,
                        const Progress& progress);

} // namespace dtlab
