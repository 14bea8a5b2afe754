#pragma once

#include "core/checks/check.h"
#include "core/engine/measurements.h"
#include "core/engine/stage.h"
#include "core/experiment/experiment.h"

namespace dtlab {

/// Carries out an experiment on a scene, one step at a time. A copy is a snapshot.
class SceneRun {
public:
    static Result<SceneRun> of(const Experiment& experiment);

    /// Returns false at the end, or where the world has blown up.
    bool advance();

    const World& world() const { return world_; }
    const Measurements& measurements() const { return measurements_; }
    std::int64_t steps() const { return steps_; }
    double time() const { return schedule_.timeOf(steps_); }
    double shareDone() const
    {
        return schedule_.steps == 0 ? 1 : static_cast<double>(steps_) / static_cast<double>(schedule_.steps);
    }
    const Schedule& schedule() const { return schedule_; }
    /// After that, world() is no longer finite, and measurements() are the last good ones.
    bool blewUp() const { return blewUp_; }
    /// What went wrong; empty if nothing did.
    Message trouble() const;

private:
    SceneRun(const Scene& scene, Schedule schedule);

    World world_;
    std::shared_ptr<const Pipeline> pipeline_;
    Schedule schedule_;
    std::int64_t steps_ = 0;
    Measurements measurements_;
    bool blewUp_ = false;
};

/// What the checklist tests: the engine that scenes run on, under an experiment's settings.
Engine standardEngine();
Result<Conditions> conditionsOf(const Experiment& experiment);

} // namespace dtlab
