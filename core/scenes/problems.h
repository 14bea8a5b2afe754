#pragma once

#include "core/scenes/crossings.h"
#include "core/scenes/scene_run.h"

#include <map>
#include <set>

// The checklist tests the engine on small worlds of its own. This watches the user's world: no iterative
// solver is right for every scene, and one that is wrong should say so.

namespace dtlab {

/// Something that happened in a scene, and could not have in the real world.
struct Problem {
    enum class Kind {
        BlowUp,
        EnergyGain,
        Overlap,
        Sinking,
        Stretch,
        JointGap,
        Collapse,
        Tunnelling,
        PassThrough,
        Overflow
    };

    Kind kind = Kind::BlowUp;
    double time = 0; ///< When it was first beyond doubt.
    /// At its worst: in J for energy, in m for a depth or a gap, a fraction for stretch, or a count.
    double amount = 0;
    /// Whom it first happened to. A problem of the whole world names nobody.
    std::vector<int> objects;
    /// The group number of each of the scene's objects. Objects that had touched or were joined by then,
    /// directly or through others, share a number. The problem's cause is looked for within one group.
    std::vector<int> groups;
};

/// As in "energy-gain". Scripts rely on these.
std::string_view idOf(Problem::Kind kind);

/// Follows a run step by step, and notes the first problem of each kind.
class ProblemWatch {
public:
    explicit ProblemWatch(const SceneRun& start);

    /// Advances the run by one step, and looks at it. Returns false at the end, or where the world has blown
    /// up.
    bool follow(SceneRun& run);
    /// The earliest first. What merely follows from an explosion is left out.
    std::vector<Problem> problems() const;

private:
    void joinGroups(const World& world);
    void watchEnergy(const SceneRun& run, bool wasFed);
    void watchDepth(const SceneRun& run);
    void watchStretch(const SceneRun& run);
    void watchJoints(const SceneRun& run);
    void watchVolumes(const SceneRun& run);
    /// An error is a problem if it is beyond its limit for a tenth of a second in all, or ever twice that
    /// large.
    void noteError(const Problem& seen, double limit, double dt);
    void note(const Problem& seen);

    std::map<Problem::Kind, Problem> found_;
    std::map<Problem::Kind, double> timeBeyondLimit_;
    Crossings crossings_;
    std::vector<int> groups_;
    std::vector<double> restVolumes_; ///< Of the soft bodies.
    double energy_ = 0;               ///< In the step before, less the work of wind and motors.
    double gained_ = 0;               ///< Since the start, less all that was supplied.
    double leastGained_ = 0;
    double mostKinetic_ = 0;
    double settlingUntil_ = 0; ///< Until then, things that were put inside each other are coming apart.
    std::set<std::array<int, 2>> placedInside_;
};

} // namespace dtlab
