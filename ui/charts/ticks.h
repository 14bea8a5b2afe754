#pragma once

#include "core/charts/chart.h"

#include <QString>

namespace dtlab {

/// Maps an axis' values to shares of its length, from 0 to 1.
class Scale {
public:
    Scale() = default;
    explicit Scale(const Axis& axis)
        : log_(axis.log), from_(warped(axis.range.min)), to_(warped(axis.range.max))
    {
    }

    /// Not finite where a log axis has no place for the value.
    double shareOf(double value) const { return (warped(value) - from_) / (to_ - from_); }
    double valueAt(double share) const
    {
        return log_ ? std::pow(10.0, from_ + share * (to_ - from_)) : from_ + share * (to_ - from_);
    }

private:
    double warped(double value) const { return log_ ? std::log10(value) : value; }

    bool log_ = false;
    double from_ = 0;
    double to_ = 1;
};

struct Tick {
    double share = 0;
    QString html;

    bool operator==(const Tick&) const = default;
};

/// Round ticks, at most about `most` of them. Qt's own are not round, and fail on very large and very small
/// ranges.
std::vector<Tick> ticksFor(const Axis& axis, double most);
/// The shares of the axis at which smaller ticks without labels stand between those.
std::vector<double> minorTicks(const Axis& axis, const std::vector<Tick>& ticks);

} // namespace dtlab
