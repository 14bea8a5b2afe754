#include "core/checks/check.h"

#include <cmath>

namespace dtlab {

Verdict runCheck(const Check& check, const Engine& engine, double dt, const Progress& progress)
{
    constexpr std::int64_t longestTrace = 600;
    const auto steps = static_cast<std::int64_t>(std::ceil(check.duration / dt));
    const World start = buildWorld(check.scene);
    World world = start;
    Verdict verdict{check, check.probe(start, start)};
    verdict.trace.push_back(verdict.measured);

    for (std::int64_t n = 1; n <= steps && !std::isnan(verdict.measured); ++n) {
        if (!goOn(progress, static_cast<double>(n) / static_cast<double>(steps)))
            break;
        engine(world, dt);
        const double value = check.probe(start, world);
        const bool nearer = std::abs(value - check.expected) <= std::abs(verdict.measured - check.expected);
        if (check.reading == Check::Reading::Last || !nearer)
            verdict.measured = value;
        if (n % (steps / longestTrace + 1) == 0)
            verdict.trace.push_back(value);
    }
    return verdict;
}

std::vector<Verdict> runChecklist(const std::vector<Check>& checks, const Engine& engine, double dt,
                                  const Progress& progress)
{
    std::vector<Verdict> verdicts;
    verdicts.reserve(checks.size());
    for (const Check& check : checks)
        verdicts.push_back(runCheck(check, engine, dt, partOf(progress, verdicts.size(), checks.size())));
    return verdicts;
}

std::vector<Check> checklist(const Conditions& conditions)
{
    return {springEnergy(conditions), stackSleeps(conditions), slopeHolds(conditions)};
}

} // namespace dtlab
