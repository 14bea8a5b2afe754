#pragma once

#include "core/charts/study.h"
#include "core/experiment/experiment.h"
#include "ui/playback/playback.h"
#include "ui/widgets/background_job.h"

namespace dtlab {

/// An experiment on equations as the window holds it: run in the background whenever it changes,
/// and played back. Views come and go; this stays.
class EquationSession : public QObject {
    Q_OBJECT

public:
    /// What playback does once the run is ready.
    enum class Then {
        Play,
        ShowAll,     ///< Whole curves at once, as under a moving slider.
        HoldAtStart, ///< As while the start is being dragged.
        Wait,        ///< Only the true solution, and the methods hidden: the learner has yet to predict them.
    };

    /// With a count, only that many of its curves are shown. The plan is returned at once; the study follows.
    Result<Plan> run(const EquationExperiment& experiment, Then then, std::optional<int> curves = {});
    void cancel();

    /// Of the last experiment that could be run; null before the first.
    std::shared_ptr<const Study> study() const { return study_; }
    /// That experiment.
    const EquationExperiment& experiment() const { return experiment_; }

    /// Whether the study is of another experiment altogether, rather than of this one a moment ago.
    bool isOutdated() const { return outdated_; }
    /// Why the latest experiment could not be run; empty if it could.
    const Message& problem() const { return problem_; }
    Playback& playback() { return playback_; }
    const BackgroundJob& job() const { return job_; }

signals:
    void studied();
    void problemChanged();

private:
    void show(std::shared_ptr<const Study> study, Then then);
    void setProblem(Message problem);

    Playback playback_;
    EquationExperiment experiment_;
    std::shared_ptr<const Study> study_;

    bool outdated_ = false;
    Message problem_;
    BackgroundJob job_;
};

} // namespace dtlab
