#include "core/checks/check.h"

#include "core/engine/measurements.h"

#include <cmath>
#include <limits>

namespace dtlab {
namespace {

std::vector<Centre> centresOf(const World& world)
{
    std::vector<Centre> centres(world.objectCount());
    for (int object = 0; object < world.objectCount(); ++object)
        centres[object] = centreOf(world, object);
    return centres;
}

/// Whether a new value of the probe replaces the one so far. NaN always does, and is never replaced.
bool takesOver(const Check& check, double value, double soFar)
{
    if (std::isnan(soFar))
        return false;
    switch (check.reduction) {
    case Check::Reduction::Furthest:
        return !(std::abs(value - check.expected) <= std::abs(soFar - check.expected));
    case Check::Reduction::Largest: return !(value <= soFar);
    case Check::Reduction::Last: break;
    }
    return true;
}

} // namespace

Script Check::script() const
{
    return {scheduleOfDuration(dt, duration).value_or(Schedule{}), scene.events};
}

Verdict runCheck(const Check& check, const Engine& engine, const Progress& progress)
{
    const auto start = [&](const Script& script) {
        return [&engine, script, clock = FrameClock()](World& world) mutable {
            engine(world, clock.next(script));
            return true;
        };
    };
    return runCheckOn(check, start, progress);
}

Verdict runCheckOn(const Check& check, const StartRun& start, const Progress& progress)
{
    constexpr std::int64_t longestTrace = 600;
    if (!check.whySkipped.empty())
        return {check, std::numeric_limits<double>::quiet_NaN()};
    const Schedule schedule = check.script().schedule;
    const World initial = buildWorld(check.scene);
    World world = initial;
    const auto advance = start(check.script());
    std::optional<World> twin = check.twinEvents ? std::optional(initial) : std::nullopt;
    const auto advanceTwin = check.twinEvents ? start({schedule, *check.twinEvents}) : nullptr;

    Verdict verdict{check, std::numeric_limits<double>::quiet_NaN()};
    bool first = true;
    for (std::int64_t n = 1; n <= schedule.steps; ++n) {
        if (!goOn(progress, static_cast<double>(n) / static_cast<double>(schedule.steps)))
            break;
        const std::vector<Centre> before = centresOf(world);
        if (!advance(world) || (twin && !advanceTwin(*twin)) || measure(world).hasBlownUp())
            return {check, std::numeric_limits<double>::quiet_NaN(), verdict.trace};
        if (schedule.timeOf(n) < check.settling)
            continue;
        const double value = check.probe({initial, world, twin ? *twin : world, before});
        if (first || takesOver(check, value, verdict.measured))
            verdict.measured = value;
        first = false;
        if (n % (schedule.steps / longestTrace + 1) == 0)
            verdict.trace.push_back(value);
    }
    return verdict;
}

std::vector<Verdict> runChecklist(const std::vector<Check>& checks, const Engine& engine,
                                  const Progress& progress)
{
    std::vector<Verdict> verdicts;
    verdicts.reserve(checks.size());
    for (const Check& check : checks)
        verdicts.push_back(runCheck(check, engine, partOf(progress, verdicts.size(), checks.size())));
    return verdicts;
}

Message nameOf(Check::Group group)
{
    switch (group) {
    case Check::Group::Debug: return phrase("First steps");
    case Check::Group::Graduation: return phrase("Graduation");
    case Check::Group::Reconciling: return phrase("Impulse and momentum");
    case Check::Group::Jitter: return phrase("Jitter");
    case Check::Group::Mixing: return phrase("Mixing");
    case Check::Group::Engineering: break;
    }
    return phrase("Engineering");
}

} // namespace dtlab
