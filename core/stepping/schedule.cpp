#include "core/stepping/schedule.h"

#include "core/base/limits.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace dtlab {

double Schedule::timeOf(std::int64_t n) const
{
    if (dt.size() == 1)
        return static_cast<double>(n) * dt[0];
    const std::int64_t rounds = n / std::ssize(dt);
    return static_cast<double>(rounds) * std::accumulate(dt.begin(), dt.end(), 0.0) +
           std::accumulate(dt.begin(), dt.begin() + n % std::ssize(dt), 0.0);
}

Schedule scheduleOfSteps(std::vector<double> dt, std::int64_t steps)
{
    Schedule schedule{.dt = std::move(dt), .steps = steps};
    schedule.duration = schedule.timeOf(steps);
    return schedule;
}

Result<Schedule> scheduleOfDuration(std::vector<double> dt, double duration)
{
    const Schedule pattern{.dt = std::move(dt)};
    // Where both have overflowed, their quotient would be no number at all.
    const double estimate = std::isinf(duration) ? duration : duration / pattern.meanStep();
    if (estimate > static_cast<double>(limits::steps) + 0.5)
        return failure(
            phrase("That takes %1 steps, and the limit is %2. Use a larger dt or a shorter duration.")
                .arg(estimate)
                .arg(limits::steps));

    // Three steps of 0.3 fall short of 0.9 by round-off alone, and must not cost a fourth.
    const double enough = duration * (1 - 1e-13);
    std::int64_t steps =
        std::max<std::int64_t>(0, static_cast<std::int64_t>(estimate) - std::ssize(pattern.dt));
    while (pattern.timeOf(steps) < enough)
        ++steps;
    return scheduleOfSteps(pattern.dt, steps);
}

} // namespace dtlab
