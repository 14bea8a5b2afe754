#pragma once

#include "core/base/progress.h"
#include "core/engine/input/script.h"
#include "core/outside/answers.h"
#include "core/outside/outside_engine.h"

namespace dtlab {

/// One world on an outside engine.
///
/// Our own world can be copied, and so rewound. Another program cannot. So this keeps every step that it has
/// sent and every answer, and a world that has been rewound is stepped by reading them again. Only where a
/// step differs from the one that was sent is the engine started afresh, and taken through all the steps
/// before it.
class OutsideRun {
public:
    enum class Pace {
        AllAtOnce,  ///< Every step is written, and the pipe is closed.
        StepByStep, ///< The user may interfere.
    };

    /// The engine is started when the first step is asked for.
    OutsideRun(OutsideEngine engine, const Scene& scene, Pace pace);

    /// Asks for the world's next step, and waits this long at most. Returns whether advance() would not have
    /// to wait.
    bool isReady(const World& world, const Script& script, std::chrono::milliseconds wait);
    /// Fails where the engine breaks down or turns the world down, and where the wait is cancelled.
    Result<void> advance(World& world, const Script& script, const Progress& progress = {});

    /// Whether the engine has been sent this step, and no later one. To change it now would start the engine
    /// again.
    bool isLastAsked(std::int64_t step) const { return connection_ && step + 1 == std::ssize(steps_); }
    /// Why there is no next answer; empty unless that is so.
    const Message& trouble() const { return trouble_; }
    /// What the engine said that it does not support, if it did.
    const std::optional<std::string>& refusal() const { return refusal_; }
    std::string notes() const { return connection_ ? connection_->notes() : notes_; }

private:
    using Clock = std::chrono::steady_clock;

    void restart();
    void sendAll(const World& world, const Script& script);
    void sendWaiting();
    void listen(const World& world, const Script& script, std::chrono::milliseconds wait);
    void take(const std::string& line, const World& world);
    void refuseMore(std::chrono::milliseconds wait);
    void breakDown(const Message& reason);
    void hangUp();

    OutsideEngine engine_;
    Pace pace_;
    Result<std::string> worldLine_;
    bool isPlanar_;
    std::size_t mostSteps_ = 0; ///< The most steps whose answers can be kept in memory.
    std::size_t longestLine_ = 0;

    std::vector<std::string> steps_;
    std::vector<Answer> answers_;
    Message trouble_; ///< It stands in for the next answer.
    std::optional<std::string> refusal_;
    std::string notes_;

    // Of the engine that is running now.
    std::unique_ptr<Connection> connection_;
    std::size_t sent_ = 0;
    std::size_t received_ = 0;
    bool isClosed_ = false;
    Clock::time_point started_;
    Clock::time_point silentSince_;
};

} // namespace dtlab
