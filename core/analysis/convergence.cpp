#include "core/analysis/convergence.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace dtlab {
namespace {

struct Checkpoint {
    std::int64_t step; ///< At the longest dt.
    std::vector<double> y;
};

std::vector<Checkpoint> checkpointsOf(const Trial& trial, Reference& reference)
{
    constexpr std::int64_t mostSteps = 400;
    constexpr std::int64_t mostCheckpoints = 23;
    const Schedule& schedule = trial.schedule;
    const std::int64_t steps =
        std::llround(std::clamp(schedule.duration / schedule.meanStep(), 1.0, double{mostSteps}));
    const std::int64_t count = std::min(steps, mostCheckpoints);

    std::vector<Checkpoint> checkpoints;
    Jumps jumps(*trial.system);
    for (std::int64_t i = 1; i <= count; ++i) {
        const std::int64_t step = steps * i / count;
        const double t = trial.system->startTime + static_cast<double>(step) * schedule.meanStep();
        const std::span<const double> y = reference.at(t);
        if (y.empty() || jumps.endsRun(t, y))
            break;
        checkpoints.push_back({step, {y.begin(), y.end()}});
    }
    return checkpoints;
}

double distanceBetween(const std::vector<double>& a, const std::vector<double>& b)
{
    double distance = 0;
    for (std::size_t i = 0; i < a.size(); ++i)
        distance = std::hypot(distance, a[i] - b[i]);
    return distance;
}

/// By least squares, on logarithms.
double slopeOf(std::span<const Convergence::Level> levels)
{
    double meanX = 0;
    for (const Convergence::Level& level : levels)
        meanX += std::log(level.dt) / static_cast<double>(levels.size());
    double covariance = 0;
    double variance = 0;
    for (const Convergence::Level& level : levels) {
        const double x = std::log(level.dt) - meanX;
        covariance += x * std::log(level.error);
        variance += x * x;
    }
    return covariance / variance;
}

/// `scale` is the size of the solution, and `epsilon` the relative round-off in its errors.
void fitOrder(Convergence& result, double scale, double epsilon)
{
    std::span<const Convergence::Level> levels = result.levels;
    if (levels.empty())
        return;
    result.exact = levels.front().error <= 100 * epsilon * scale;

    // Past the smallest error, round-off has taken over; and it is felt some way before. But an error far
    // above round-off that rises again is part of a zigzag.
    const auto best = std::ranges::min_element(levels, {}, &Convergence::Level::error);
    const bool meetsRoundOff = best + 1 != levels.end() && best->error < 1e5 * epsilon * scale;
    const double floor = std::max(200 * epsilon * scale, meetsRoundOff ? 10 * best->error : 0);
    if (meetsRoundOff)
        levels = levels.first(best - levels.begin() + 1);
    while (!levels.empty() && levels.back().error < floor)
        levels = levels.first(levels.size() - 1);
    // An error as large as the solution is not yet on the straight part. Where the force leaps, a few points
    // can line up by luck, so more of them must.
    const std::size_t fewest = result.forceLeaps ? 5 : 2;
    while (!levels.empty() &&
           (levels.size() > std::max<std::size_t>(3, fewest) || levels.front().error > scale))
        levels = levels.subspan(1);
    if (levels.size() < fewest || result.exact)
        return;
    const double slope = slopeOf(levels);
    for (std::size_t i = 0; i + 1 < levels.size(); ++i)
        if (std::abs(slopeOf(levels.subspan(i, 2)) - slope) > 0.15 + 0.1 * std::abs(slope))
            return;
    result.order = slope;
}

} // namespace

Convergence measureConvergence(Trial trial, Reference reference, std::optional<double> shortestStep,
                               const Progress& progress)
{
    const std::vector<Checkpoint> checkpoints = checkpointsOf(trial, reference);
    if (checkpoints.empty())
        return {};
    const double longest = trial.schedule.meanStep();
    const std::int64_t steps = checkpoints.back().step;
    const std::int64_t mostSteps = shortestStep ? 1 << 22 : 13'000;
    Convergence result{.duration = static_cast<double>(steps) * longest,
                       .forceLeaps = canLeap(trial.system->rates) ||
                                     !Jumps(*trial.system, Jumps::Stops::Ignored).empty()};

    for (std::int64_t parts = 1; parts * steps <= mostSteps && goOn(progress, 0); parts *= 2) {
        const double dt = longest / static_cast<double>(parts);
        if (dt < shortestStep.value_or(0))
            break;
        trial.schedule = scheduleOfSteps({dt}, parts * steps);
        Run run(trial);
        double error = 0;
        for (const Checkpoint& checkpoint : checkpoints) {
            while (run.steps() < checkpoint.step * parts && run.advance()) {
            }
            error = std::max(error, distanceBetween(run.row().y, checkpoint.y));
        }
        if (run.steps() == trial.schedule.steps)
            result.levels.push_back({dt, error, run.evaluations()});
    }

    double scale = std::numeric_limits<double>::min();
    for (const Checkpoint& checkpoint : checkpoints)
        scale = std::max(scale, distanceBetween(checkpoint.y, std::vector<double>(checkpoint.y.size())));
    constexpr double referenceAccuracy = 1e-14; // The tolerance of a Reference that has no closed form.
    const double epsilon = trial.precision == Precision::Single ? std::numeric_limits<float>::epsilon()
                           : reference.isClosedForm()           ? std::numeric_limits<double>::epsilon()
                                                                : referenceAccuracy;
    fitOrder(result, scale, epsilon);
    return result;
}

} // namespace dtlab
