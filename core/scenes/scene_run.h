#pragma once

#include "core/checks/check.h"
#include "core/engine/measurements.h"
#include "core/engine/stage.h"
#include "core/outside/outside_run.h"
#include "core/scenes/scene_subject.h"

namespace dtlab {

/// A frame that has yet to be run, with copies of all that it needs.
struct PendingFrame {
    World world;
    std::shared_ptr<const Pipeline> pipeline;
    double elapsed = 0;
    double dt = 0;
    std::vector<Event> events;

    /// Takes a copy of the world through it.
    void run(World& copy, StepObserver* observer = nullptr) const;
};

/// Carries out a scene, one tick of its script at a time. A copy is a snapshot.
class SceneRun {
public:
    /// Of a scene with several runs, the first.
    static Result<SceneRun> of(const SceneSubject& subject,
                               OutsideRun::Pace pace = OutsideRun::Pace::AllAtOnce);
    /// Whoever owns the script may change the part of it that is still to come.
    SceneRun(World world, Pipeline pipeline, std::shared_ptr<const Script> script);
    /// It must agree with the present one on all that has happened so far.
    void setScript(std::shared_ptr<const Script> script) { script_ = std::move(script); }

    /// Returns false at the end, or where the world has blown up. `progress` can cancel the wait for an
    /// outside engine.
    bool advance(const Progress& progress = {});
    /// Whether advance() would have no outside engine to wait for. It asks that for the step, and waits this
    /// long.
    bool isReady(std::chrono::milliseconds wait) const;
    /// From now on, time goes on after a blow-up, with nothing more simulated. That lets it keep pace with
    /// the runs beside it.
    void outlastBlowUp() { outlastsBlowUp_ = true; }

    /// Shows `see` how the world would go on from here, after each single sub-step, for as long as it returns
    /// true.
    void previewSubsteps(const std::function<bool(const World&)>& see) const;

    /// What advance() would run.
    PendingFrame nextFrame() const;

    const World& world() const { return world_; }
    const Measurements& measurements() const { return measurements_; }
    std::int64_t steps() const { return steps_; }
    double time() const { return schedule().timeOf(steps_); }
    /// Whether it can take another step without passing this moment.
    bool isBehind(double moment) const;
    double shareDone() const;
    const Script& script() const { return *script_; }
    const Schedule& schedule() const { return script_->schedule; }
    /// After that, world() is wreckage, and measurements() are the last good ones.
    bool blewUp() const { return fatalStep_.has_value(); }
    /// The last step at which every cloth and soft body was still near its own size, and nothing moved
    /// wildly. Before a blow-up, the Burst starts there.
    std::int64_t lastWhole() const { return lastWhole_; }
    /// What went wrong; empty if nothing did.
    Message trouble() const;
    /// Null on our own engine. All copies of a run share it.
    const OutsideRun* outside() const { return outside_.get(); }
    /// Why an outside engine could not go on, which counts as a blow-up; empty if it could.
    const Message& breakdown() const { return breakdown_; }

private:
    World world_;
    std::shared_ptr<const Pipeline> pipeline_;
    std::shared_ptr<const Script> script_;
    std::shared_ptr<OutsideRun> outside_;
    Message breakdown_;
    FrameClock clock_;
    std::int64_t steps_ = 0;
    Measurements measurements_;
    Measurements start_;
    std::int64_t lastWhole_ = 0;
    std::optional<std::int64_t> fatalStep_;
    bool outlastsBlowUp_ = false;
};

/// For what needs to see inside an engine: the microscope, and recordings.
Message notOnOutsideEngine();

/// What the checklist tests: the engine with these faults, under a scene's settings.
Result<Engine> engineWith(const std::vector<std::string>& faults);
Result<Conditions> conditionsOf(const SceneSubject& subject);
/// Whether the scene and its checklist can be run. It builds no world, and so is quick.
Result<void> checkSceneRuns(const SceneSubject& subject);

} // namespace dtlab
