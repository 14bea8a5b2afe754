#pragma once

#include "core/base/message.h"

#include <QColor>

class QPlainTextEdit;

namespace dtlab {

/// Underlines these places, and no others. One without a column is its whole line.
void markPlaces(QPlainTextEdit& text, const std::vector<Place>& places, const QColor& colour);

} // namespace dtlab
