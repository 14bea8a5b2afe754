#pragma once

#include "core/base/timeline.h"
#include "core/charts/scene_charts.h"
#include "core/scenes/burst.h"
#include "ui/widgets/errand.h"

namespace dtlab {

/// One of the worlds that a ScenePlayer runs side by side, with its past and its curves. Whatever may take
/// longer than a frame is done on another thread, so the player asks isReady() before it calls advance().
class Lane {
public:
    using Clock = std::chrono::steady_clock;

    /// For the variant with this index, one of `count`. `start` is its run, which is to follow `script`.
    Lane(const SceneVariant& variant, std::size_t index, std::size_t count, SceneRun start,
         std::shared_ptr<Script> script);

    const WorldTag& tag() const { return tag_; }
    const Scene& scene() const { return scene_; }
    const SceneRun& now() const { return timeline_.now(); }
    const SceneTrace& trace() const { return trace_; }
    /// Of a run that has blown up, while those beside it go on.
    const std::optional<World>& wreck() const { return wreck_; }
    const Script& script() const { return *script_; }
    /// Takes over another lane's events, and lasts at least as long.
    void shareScript(const Script& script);

    /// Starts on the next step, unless that is under way.
    void workAhead();
    /// Whether advance() would be quick. If not, it starts on the step, and waits until the deadline.
    bool isReady(Clock::time_point deadline);
    /// Returns false at the end, or where the world has blown up.
    bool advance();
    /// Whether a new event should wait for the step after next, because the next is under way and takes too
    /// long to be started again.
    bool isCommitted() const;
    /// s. How long a step has lately taken to compute; 0 until that is known.
    double secondsPerStep() const { return secondsPerStep_; }

    /// Goes to the latest known state that is not after `time`.
    void approach(double time);
    /// From here on, it will go otherwise.
    void forgetFuture();
    /// Starts to go back to this step, which means simulating up to it again.
    void startGoingBack(std::int64_t step);
    /// Whether that is done, and the wreck is known if there is one. It waits until the deadline.
    bool isSettled(Clock::time_point deadline);
    /// Once it has gone back to its last whole step: how the world flies apart from there.
    std::optional<Burst> takeBurst() { return std::exchange(burst_, std::nullopt); }

private:
    struct Step {
        SceneRun run;
        bool hasStepped = false;
        double seconds = 0;
    };
    struct Past {
        SceneRun run;
        std::optional<Burst> burst;
    };

    bool isQuick() const;
    void noteDuration(double seconds);
    void lookBackTo(std::int64_t step);
    void arriveAt(Past past);

    WorldTag tag_;
    Scene scene_;
    std::shared_ptr<Script> script_; ///< The events, which all lanes share, at its own steps.
    SceneTrace trace_;
    Timeline<SceneRun> timeline_;
    std::optional<World> wreck_;
    std::optional<Burst> burst_;

    std::optional<Errand<Step>> ahead_;
    std::size_t eventsAhead_ = 0; ///< How many events that step had when it was started.
    std::optional<Errand<Past>> past_;
    bool isGoingBack_ = false; ///< Or else the past is wanted only for the wreck.

    std::optional<double> lastSeconds_;
    double secondsPerStep_ = 0;
    std::vector<double> recentSeconds_;
    Clock::time_point recentSince_ = Clock::now();
};

} // namespace dtlab
