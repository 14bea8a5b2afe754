#pragma once

#include "core/charts/chart.h"
#include "ui/style/theme.h"
#include "ui/text/typesetter.h"

namespace dtlab {

/// "position x (m)", centred on the painter's origin. Where there is little room, the name gives way.
void paintAxisTitle(QPainter& painter, const Axis& axis, double room, const Theme& theme,
                    Typesetter* typesetter);

} // namespace dtlab
