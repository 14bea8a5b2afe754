#include "ui/scene/moving_resolution.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace dtlab {
namespace {

double areaOf(QSize size)
{
    return 1.0 * size.width() * size.height();
}

} // namespace

QSize MovingResolution::pixelsFor(QSize full) const
{
    // Each halving of the area shortens the sides by √2.
    const double halvings = std::max(0.0, std::ceil(std::log2(areaOf(full) / mostPixels_)));
    return full * std::pow(0.5, halvings / 2);
}

void MovingResolution::noteFrame(QSize drawn, double load)
{
    constexpr double fewestPixels = 450'000; // Below this, the time goes to triangles and not to pixels.
    constexpr int framesOfAHiccup = 20;      // A single late frame in this many is let pass.
    constexpr int framesToTrust = 120;
    // The first frame at a size also draws the backdrop, so it says nothing of the next.
    if (std::exchange(lastDrawn_, drawn) != drawn)
        return;
    const bool isLateAgain = load > 1 && lateWithin_ > 0;
    lateWithin_ = load > 1 ? framesOfAHiccup : std::max(lateWithin_ - 1, 0);
    easyFrames_ = load < 0.5 ? easyFrames_ + 1 : 0;
    if (isLateAgain) {
        mostPixels_ = std::max(0.6 * areaOf(drawn), fewestPixels);
        lateWithin_ = 0;
    } else if (easyFrames_ == framesToTrust) {
        mostPixels_ = std::max(2.2 * areaOf(drawn), mostPixels_);
        easyFrames_ = 0;
    }
}

} // namespace dtlab
