#pragma once

#include "core/scenes/review.h"
#include "ui/widgets/background_job.h"

namespace dtlab {

/// The verdict on one scene, worked out in the background: first what goes wrong, and then what cures it.
class ReviewSession : public QObject {
    Q_OBJECT

public:
    enum class State { NotRun, Watching, Curing, Done };

    ReviewSession();

    /// Forgets the verdict, unless nothing has changed. Of a long scene, only the first minute is reviewed.
    void setUp(SceneSubject subject);
    /// It can take seconds of a processor's time, so it runs only when asked.
    void run();
    void stop();

    State state() const { return state_; }
    const std::vector<SceneFinding>& findings() const { return findings_; }
    /// In seconds.
    double duration() const;

signals:
    void changed();

private:
    void watch();
    void cure();
    void enter(State state);

    SceneSubject subject_;
    State state_ = State::NotRun;
    std::vector<SceneFinding> findings_;
    QTimer patience_;
    BackgroundJob job_;
};

} // namespace dtlab
