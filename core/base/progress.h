#pragma once

#include "core/base/message.h"

#include <functional>

namespace dtlab {

/// Told now and then what share of some long work is done. Returning false cancels the work.
using Progress = std::function<bool(double share)>;

inline bool goOn(const Progress& progress, double share)
{
    return !progress || progress(share);
}

/// The failure of work that was cancelled.
inline Message stoppedByUser()
{
    return phrase("Stopped.");
}

/// The progress of one of `count` equal parts of the work.
inline Progress partOf(const Progress& whole, std::size_t index, std::size_t count)
{
    return [=](double share) {
        return goOn(whole, (static_cast<double>(index) + share) / static_cast<double>(count));
    };
}

} // namespace dtlab
