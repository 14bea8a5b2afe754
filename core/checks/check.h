#pragma once

#include "core/base/progress.h"
#include "core/engine/world.h"

#include <functional>

namespace dtlab {

/// A way to advance a world by dt. A check cannot look inside it: it sees behaviour only.
using Engine = std::function<void(World&, double dt)>;

/// What the user has chosen, and every check starts from.
struct Conditions {
    Settings settings;
    double dt = 1.0 / 60;
};

/// One experiment with a known answer: a small world, a time to run it, and a probe.
struct Check {
    enum class Reading { Last, Furthest }; ///< Which of the probe's values counts.

    std::string id;
    Message title;
    Message quantity; ///< What the probe measures.
    Message recipe;   ///< The set-up, with every setting that it overrides.
    Message advice;   ///< Where to look when it fails.
    Scene scene;
    double duration = 0;
    std::function<double(const World& start, const World& now)> probe;
    Reading reading = Reading::Furthest;
    double expected = 0;
    double tolerance = 0;
    std::string unit;
};

struct Verdict {
    Check check;
    double measured = 0;
    std::vector<double> trace; ///< The probe at even intervals, from start to end.

    /// NaN fails.
    bool passed() const { return std::abs(measured - check.expected) <= check.tolerance; }
};

/// A check that is cancelled gives the verdict so far.
Verdict runCheck(const Check& check, const Engine& engine, double dt, const Progress& progress = {});
std::vector<Verdict> runChecklist(const std::vector<Check>& checks, const Engine& engine, double dt,
                                  const Progress& progress = {});

/// The debug checklist, in the order in which to work through it.
std::vector<Check> checklist(const Conditions& conditions);

Check springEnergy(const Conditions& conditions);
Check stackSleeps(const Conditions& conditions);
Check slopeHolds(const Conditions& conditions);

} // namespace dtlab
