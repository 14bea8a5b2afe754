#pragma once

#include "ui/export/figure.h"
#include "ui/text/typesetter.h"

namespace dtlab {

/// A figure's animation as H.264 in an MP4, which PowerPoint, Keynote and browsers play. The program ffmpeg
/// encodes it; without that, the failure says what to install.
Result<QByteArray> mp4Of(const Figure& figure, Typesetter& typesetter, const Progress& progress);

} // namespace dtlab
