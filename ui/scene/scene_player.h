#pragma once

#include "core/experiment/recording.h"
#include "core/scenes/burst.h"
#include "ui/playback/playback.h"
#include "ui/scene/lane.h"

#include <QElapsedTimer>
#include <QVariantAnimation>

#include <deque>

namespace dtlab {

/// Simulates a scene as it plays, and logs all that the user does to it, so that it can be rewound
/// and recorded. Each of its variants is a world of its own, on the same inputs. The first sets the pace.
class ScenePlayer : public QObject {
    Q_OBJECT

public:
    ScenePlayer();

    /// The experiment must be one that SceneRun accepts. Given a recording of it, each state is held against
    /// that.
    void start(SceneExperiment experiment, std::optional<Recording> recording = {});

    const SceneExperiment& experiment() const { return experiment_; }
    const Scene& scene() const { return experiment_.scene; }
    std::size_t worldCount() const { return lanes_.size(); }
    const SceneRun& run(std::size_t world = 0) const { return lanes_[world].now(); }
    const WorldTag& tag(std::size_t world) const { return lanes_[world].tag(); }
    /// As that world has it.
    const Scene& scene(std::size_t world) const { return lanes_[world].scene(); }
    /// What to draw: the run's world or, where that blows up, a moment of its burst.
    const World& shownWorld(std::size_t world = 0) const;
    bool isBursting() const { return bursting_.has_value(); }
    Playback& playback() { return playback_; }
    /// Whether the world is still on its way to the time that was asked for.
    bool isCatchingUp() const { return isBehind_ && !playback_.isPlaying(); }
    /// Whether one step has been keeping it waiting for long enough to notice.
    bool isWaiting() const { return waiting_.isValid() && waiting_.hasExpired(700); }
    /// What has gone wrong; empty if nothing has.
    Message trouble(std::size_t world = 0) const;
    /// Why it plays slower than it was asked to; empty if it keeps up.
    Message slowness() const;
    /// How the replay is going; empty if this is none.
    Message replayVerdict() const;

    /// Does it now, and plays on. In the past, it replaces whatever was done later.
    void act(const Action& action);
    /// Of all that has been simulated.
    Recording recording() const;
    /// The scene with all that has been done to it, and all that its file still has in store.
    SceneSubject asPlayed() const;

    const View& view() const { return experiment_.view; }
    void setView(const View& view);
    void resetView();
    void setBookmark(std::optional<Bookmark> bookmark) { experiment_.microscope = std::move(bookmark); }
    /// Makes it the object that the phase chart and the tools follow.
    void track(int object);
    /// Gives the object a curve of its own in the charts, or takes that away.
    void toggleCompared(int object);
    std::vector<ChartKind> chartKinds() const;
    std::vector<Chart> charts() const;
    void setChartKinds(std::vector<ChartKind> kinds);
    void takeFigureOf(const Appearance& other);

signals:
    void started();
    /// After started(), once it stands at its start.
    void rewound();
    void acted();
    void worldChanged();
    void viewChanged();
    void chartsReplaced();

private:
    enum class Outcome { Arrived, Behind, Stuck };

    void follow();
    Outcome simulateUntil(double time);
    std::int64_t stepsOfAllLanes() const;
    void rewindTo(double time);
    bool advance();
    void shareScript();
    void startGoingBack();
    void finishGoingBack();
    void showBurst(bool isShown);
    void takeOver();
    void log(const Action& action);
    void followScriptedCamera();
    std::int64_t stepsSimulated() const { return std::ssize(hashes_) - 1; }

    SceneExperiment experiment_;
    View firstView_;
    std::shared_ptr<Script> script_;
    Script scripted_; ///< Only what the file says.
    action::Look loggedLook_;
    std::deque<Lane> lanes_;
    std::vector<std::uint64_t> hashes_;
    bool endsInWreck_ = false;   ///< Soon after the last step simulated.
    bool isGoingBack_ = false;   ///< From that wreck.
    std::optional<Burst> burst_; ///< Of the world on show, if that is the one to blow up.
    std::optional<World> bursting_;
    QVariantAnimation slowMotion_;
    std::optional<Recording> recording_;
    Replay replay_;
    Playback playback_;
    QTimer catchUp_;
    bool isBehind_ = false; ///< As follow() last left it.
    QElapsedTimer waiting_;
    bool saidWaiting_ = false;
};

} // namespace dtlab
