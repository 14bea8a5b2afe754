#pragma once

#include "core/base/progress.h"
#include "core/engine/input/script.h"
#include "core/engine/world.h"

#include <cmath>
#include <functional>

namespace dtlab {

/// A way to advance a world by one frame. A check cannot look inside it: it sees behaviour only.
using Engine = std::function<void(World&, const Frame&)>;

/// What the user has chosen, and every check starts from.
struct Conditions {
    Settings settings;
    double dt = 1.0 / 60;

    bool operator==(const Conditions&) const = default;
};

/// What a probe may look at.
struct Observation {
    const World& start;
    const World& now;
    const World& twin; ///< The same as `now`, unless the check has a twin.
};

/// One experiment with a known answer: a small world, a script of inputs, and a probe.
struct Check {
    enum class Group { Debug, Graduation, Reconciling, Jitter, Mixing, Engineering };
    enum class Reduction { Furthest, Last, Largest }; ///< Which of the probe's values counts.

    std::string id;
    Group group = Group::Debug;
    Message title;
    Message quantity; ///< What the probe measures.

    // The recipe for the same check in any engine.
    Message setUp; ///< With every setting that it overrides.
    Message log;
    Message reason; ///< For the expected value.
    Message cure;

    Scene scene;
    std::vector<double> dt;
    double duration = 0;
    double settling = 0;                          ///< The probe is not read before this time.
    std::optional<std::vector<Event>> twinEvents; ///< A second world is run beside it, on these instead.
    std::function<double(const Observation&)> probe;
    Reduction reduction = Reduction::Furthest;
    double expected = 0;
    double tolerance = 0;
    Message unit; ///< For a count, what it counts.

    Message
        whySkipped; ///< Not empty where a setting leaves the check nothing to measure. It is then not run.
};

struct Verdict {
    Check check;
    double measured = 0;
    std::vector<double> trace; ///< The probe at even intervals.

    bool skipped() const { return !check.whySkipped.empty(); }
    /// NaN fails.
    bool passed() const { return !skipped() && std::abs(measured - check.expected) <= check.tolerance; }
    bool failed() const { return !skipped() && !passed(); }
};

/// A check that is cancelled gives the verdict so far.
Verdict runCheck(const Check& check, const Engine& engine, const Progress& progress = {});
std::vector<Verdict> runChecklist(const std::vector<Check>& checks, const Engine& engine,
                                  const Progress& progress = {});

/// The debug checklist, in the order in which to work through it.
std::vector<Check> checklist(const Conditions& conditions);
Message nameOf(Check::Group group);

} // namespace dtlab
