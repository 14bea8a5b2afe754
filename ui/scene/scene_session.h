#pragma once

#include "core/base/timeline.h"
#include "core/charts/scene_trace.h"
#include "ui/stage/playback.h"
#include "ui/widgets/background_job.h"

namespace dtlab {

/// An experiment on a scene as the window holds it: simulated as it plays, with the checklist
/// rerun in the background whenever a setting changes.
class SceneSession : public QObject {
    Q_OBJECT

public:
    /// Fails where the experiment cannot be run.
    static Result<std::unique_ptr<SceneSession>> of(const Experiment& experiment);
    SceneSession(Experiment experiment, const SceneRun& start);

    const Experiment& experiment() const { return experiment_; }
    const Scene& scene() const { return scene_; }
    const SceneRun& run() const { return timeline_.now(); }
    Playback& playback() { return playback_; }
    /// Whether the world is still on its way to the time that was asked for.
    bool isCatchingUp() const { return catchUp_.isActive(); }

    /// Starts again from the beginning.
    void setSettings(const Settings& settings);
    View& view() { return experiment_.view; }
    void resetView();
    void track(int object);
    /// The experiment's charts, or else energy and phase space.
    std::vector<Chart> charts() const;

    void runChecklist();
    /// Empty while the checklist is running.
    const std::vector<Verdict>& verdicts() const { return verdicts_; }
    const std::vector<Check>& checks() const { return checks_; }

signals:
    void worldChanged();
    void chartsReplaced();
    void verdictsChanged();

private:
    void follow();

    Experiment experiment_;
    Scene scene_;
    View firstView_;
    Timeline<SceneRun> timeline_;
    SceneTrace trace_;
    Playback playback_;
    QTimer catchUp_;
    std::vector<Check> checks_;
    std::vector<Verdict> verdicts_;
    BackgroundJob checking_;
};

} // namespace dtlab
