#pragma once

#include "core/base/progress.h"
#include "core/engine/input/script.h"
#include "core/engine/measurements.h"

#include <cmath>
#include <functional>

namespace dtlab {

/// A way to advance a world by one frame. A check cannot look inside it: it sees behaviour only.
using Engine = std::function<void(World&, const Frame&)>;

/// What a check may build its world from, for an engine that is not ours. Where that engine turns the world
/// down, the check is made again with another choice.
struct Repertoire {
    /// The shape to use where any will do. Without one, a check uses only points if it can.
    std::optional<Shape> body = Shape::Sphere;
    bool points = true;   ///< Beside a body, where either would do.
    bool friction = true; ///< Where it only makes the check stricter.

    bool operator==(const Repertoire&) const = default;
};

/// What the user has chosen, and every check starts from.
struct Conditions {
    Settings settings;
    double dt = 1.0 / 60;
    /// Set for an engine that is not ours. A check then keeps to the x-y plane, reads only positions and
    /// velocities, and allows for single precision, one sub-step, and the usual slop.
    std::optional<Repertoire> outside;

    bool operator==(const Conditions&) const = default;
};

/// What a probe may look at.
struct Observation {
    const World& start;
    const World& now;
    const World& twin;              ///< The same as `now`, unless the check has a twin.
    std::span<const Centre> before; ///< Each object, before the last step.

    /// How fast an object has really moved in the last step. Engines differ in when they add gravity, so the
    /// velocity that a sound one reports at rest can be as much as g dt.
    Vec3 motionOf(int object) const { return (centreOf(now, object).x - before[object].x) / now.lastStep.dt; }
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
    std::optional<Vec3> pointOfInterest; ///< Where to look, if the scene is too wide to see whole.
    std::vector<double> dt;
    double duration = 0;
    double settling = 0;                          ///< The probe is not read before this time.
    std::optional<std::vector<Event>> twinEvents; ///< A second world is run beside it, on these instead.
    std::function<double(const Observation&)> probe;
    Reduction reduction = Reduction::Furthest;
    double expected = 0;
    double tolerance = 0;
    Message unit; ///< For a count, what it counts.

    /// Not empty where a setting, or the engine, leaves the check nothing to measure.
    Message whySkipped;

    Script script() const;
};

struct Verdict {
    Check check;
    double measured = 0;
    std::vector<double> trace; ///< The probe at even intervals.
    bool isOutside = false;    ///< It is on an engine that is not ours.
    Message breakdown;         ///< Why that could not finish the check, which then fails.

    bool skipped() const { return !check.whySkipped.empty(); }
    /// NaN fails.
    bool passed() const { return !skipped() && std::abs(measured - check.expected) <= check.tolerance; }
    bool failed() const { return !skipped() && !passed(); }
};

/// A check that is cancelled gives the verdict so far.
Verdict runCheck(const Check& check, const Engine& engine, const Progress& progress = {});
/// Takes a world through the next frame of a script. Returns false if it cannot go on.
using AdvanceWorld = std::function<bool(World&)>;
/// Begins a run of a script. A check with a twin begins two.
using StartRun = std::function<AdvanceWorld(const Script&)>;
/// As runCheck, for an engine that keeps a state of its own for each run.
Verdict runCheckOn(const Check& check, const StartRun& start, const Progress& progress = {});
std::vector<Verdict> runChecklist(const std::vector<Check>& checks, const Engine& engine,
                                  const Progress& progress = {});

/// The debug checklist, in the order in which to work through it.
std::vector<Check> checklist(Conditions conditions);
Message nameOf(Check::Group group);

} // namespace dtlab
