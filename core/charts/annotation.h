#pragma once

#include "core/base/message.h"

#include <array>
#include <optional>

namespace dtlab {

/// Something that the author of a figure has put on a chart. Its places are in the chart's own units, so it
/// stays with the data at any size.
struct ChartAnnotation {
    enum class Kind { Label, Arrow, Mark, VerticalLine, HorizontalLine };
    using Position = std::array<double, 2>;

    Kind kind = Kind::Label;
    Position at{};                ///< What it points at. A line heeds only one of the two coordinates.
    std::optional<Position> from; ///< Where its words stand, and an arrow's tail. By default, beside it.
    Message text;

    bool operator==(const ChartAnnotation&) const = default;
};

/// Where the curves are named. The last five are inside a chart.
enum class LegendPlace { Above, Below, None, Curves, TopLeft, TopRight, BottomLeft, BottomRight };

} // namespace dtlab
