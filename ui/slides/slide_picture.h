#pragma once

#include "core/base/result.h"

#include <QImage>

namespace dtlab {

/// Reads a slide's picture, no larger than a screen needs. The last few are kept. An empty path gives a null
/// image.
Result<QImage> slidePicture(const QString& path);

} // namespace dtlab
