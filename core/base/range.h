#pragma once

namespace dtlab {

struct Range {
    double min = 0;
    double max = 1;

    double span() const { return max - min; }
    bool operator==(const Range&) const = default;
};

} // namespace dtlab
