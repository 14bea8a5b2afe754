#include "ui/charts/ticks.h"

#include "core/charts/framing.h"
#include "ui/text/numbers.h"

#include <algorithm>

namespace dtlab {
namespace {

QString powerOfTen(double exponent)
{
    return "10<sup>" + withDecimals(exponent, 0) + "</sup>";
}

/// The multiples of `step` within the range.
std::vector<double> multiples(Range range, double step)
{
    std::vector<double> values;
    const double first = std::ceil(range.min / step - 1e-7);
    for (int i = 0; i < 60 && (first + i) * step <= range.max + 1e-7 * step; ++i)
        values.push_back((first + i) * step);
    return values;
}

std::vector<Tick> linearTicks(const Axis& axis, double most)
{
    const double step = roundStep(axis.range.span() / most);
    const double grain = std::floor(std::log10(step) + 1e-9);
    const double size = std::floor(std::log10(std::max(std::abs(axis.range.min), std::abs(axis.range.max))));
    const double exponent = size > 5 || size < -4 ? size : 0;
    const int decimals = static_cast<int>(std::clamp(exponent - grain, 0.0, 15.0));

    std::vector<Tick> ticks;
    for (const double value : multiples(axis.range, step)) {
        const QString digits = withDecimals(value / std::pow(10.0, exponent), decimals);
        ticks.push_back({Scale(axis).shareOf(value), exponent == 0 ? digits
                                                     : value == 0  ? "0"
                                                                   : digits + "×" + powerOfTen(exponent)});
    }
    return ticks;
}

} // namespace

std::vector<Tick> ticksFor(const Axis& axis, double most)
{
    most = std::max(most, 2.5);
    const Range decades{std::log10(axis.range.min), std::log10(axis.range.max)};
    if (!axis.log || decades.span() < 1.3)
        return linearTicks(axis, axis.log ? most / 2 : most);

    std::vector<Tick> ticks;
    const double step = decades.span() / most <= 3 ? std::max(1.0, std::ceil(decades.span() / most))
                                                   : roundStep(decades.span() / most);
    for (const double exponent : multiples(decades, step))
        ticks.push_back({(exponent - decades.min) / decades.span(), exponent == 0   ? "1"
                                                                    : exponent == 1 ? "10"
                                                                                    : powerOfTen(exponent)});
    return ticks;
}

std::vector<double> minorTicks(const Axis& axis, const std::vector<Tick>& ticks)
{
    if (ticks.size() < 2)
        return {};
    const Scale scale(axis);
    const double first = scale.valueAt(ticks[0].share);
    const double second = scale.valueAt(ticks[1].share);
    const Range decades{std::log10(axis.range.min), std::log10(axis.range.max)};
    std::vector<double> values;
    if (!axis.log || decades.span() < 1.3) {
        const double step = second - first;
        const bool isTwo = std::lround(step / std::pow(10.0, std::floor(std::log10(step) + 1e-6))) == 2;
        values = multiples(axis.range, step / (isTwo ? 4 : 5));
    } else if (decades.span() < 30) {
        // Each power of ten, and where there is room its multiples too.
        for (const double exponent : multiples({decades.min - 1, decades.max}, 1))
            for (int times = 1; times <= (second / first < 11 && decades.span() < 7 ? 9 : 1); ++times)
                values.push_back(times * std::pow(10.0, exponent));
    }
    std::ranges::transform(values, values.begin(), [&](double value) { return scale.shareOf(value); });
    std::erase_if(values, [](double share) { return share < 0 || share > 1; });
    return values;
}

} // namespace dtlab
