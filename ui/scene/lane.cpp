#include "ui/scene/lane.h"

#include <algorithm>

namespace dtlab {
namespace {

/// As many as fit in about 28 MB.
std::size_t snapshotsFor(const World& world)
{
    std::size_t bytes =
        900 * world.particles.size() + 8000 * world.bodies.size() + sizeof(Joint) * world.joints.size();
    for (const SoftBody& soft : world.softBodies)
        bytes += sizeof(Tetrahedron) * soft.tetrahedra.size() +
                 sizeof(ElementConstraint) * soft.constraints.size();
    return std::min<std::size_t>(64, (std::size_t{28} << 20) / bytes);
}

Timeline<SceneRun> timelineFrom(SceneRun start, SceneVariant::Role role, std::size_t lanes,
                                std::shared_ptr<const Script> script)
{
    start.setScript(std::move(script));
    if (role == SceneVariant::Role::Run)
        start.outlastBlowUp();
    const std::size_t snapshots = snapshotsFor(start.world()) / lanes;
    return Timeline(std::move(start), snapshots);
}

double secondsSince(Lane::Clock::time_point start)
{
    return std::chrono::duration<double>(Lane::Clock::now() - start).count();
}

} // namespace

Lane::Lane(const SceneVariant& variant, std::size_t index, std::size_t count, SceneRun start,
           std::shared_ptr<Script> script)
    : tag_(tagOf(variant, index)),
      scene_(variant.subject.scene),
      script_(std::move(script)),
      trace_(start),
      timeline_(timelineFrom(std::move(start), variant.role, count, script_))
{
}

void Lane::shareScript(const Script& script)
{
    Schedule& schedule = script_->schedule;
    script_->events = script.events;
    if (schedule.duration < script.schedule.duration)
        schedule = scheduleOfDuration(schedule.dt, script.schedule.duration).value_or(schedule);
    if (script_->eventsIn(now().steps()).size() != eventsAhead_)
        ahead_.reset();
}

bool Lane::isQuick() const
{
    constexpr double halfAFrame = 0.008; // s
    return lastSeconds_ && *lastSeconds_ < halfAFrame;
}

bool Lane::isCommitted() const
{
    const OutsideRun* outside = now().outside();
    return outside ? outside->isLastAsked(now().steps()) : ahead_ && !isQuick();
}

void Lane::workAhead()
{
    if (now().outside()) { // Its engine is another process, and need only be asked.
        now().isReady({});
        return;
    }
    if (ahead_ || now().blewUp() || now().steps() >= script_->schedule.steps)
        return;
    eventsAhead_ = script_->eventsIn(now().steps()).size();
    ahead_.emplace([from = timeline_.share(), script = std::make_shared<const Script>(*script_)] {
        const Clock::time_point start = Clock::now();
        Step step{*from};
        step.run.setScript(script);
        step.hasStepped = step.run.advance();
        step.seconds = secondsSince(start);
        return step;
    });
}

bool Lane::isReady(Clock::time_point deadline)
{
    if (now().outside())
        return now().isReady(std::chrono::ceil<std::chrono::milliseconds>(
            std::max(deadline - Clock::now(), Clock::duration::zero())));
    if (!isQuick())
        workAhead();
    return !ahead_ || ahead_->isDoneBy(deadline);
}

bool Lane::advance()
{
    bool hasStepped = false;
    if (ahead_) {
        Step step = ahead_->take();
        ahead_.reset();
        hasStepped = step.hasStepped;
        noteDuration(step.seconds);
        step.run.setScript(script_);
        timeline_.advanceTo(std::move(step.run));
    } else {
        const Clock::time_point start = Clock::now();
        hasStepped = timeline_.advance();
        noteDuration(secondsSince(start));
    }
    trace_.add(now());
    if (hasStepped && now().blewUp() && !wreck_ && !past_)
        lookBackTo(now().lastWhole());
    return hasStepped;
}

/// The figure is the median over a second, so that it can be read, and one slow step does not count.
void Lane::noteDuration(double seconds)
{
    lastSeconds_ = seconds;
    recentSeconds_.push_back(seconds);
    if (secondsSince(recentSince_) < 1)
        return;
    const auto middle = recentSeconds_.begin() + std::ssize(recentSeconds_) / 2;
    std::ranges::nth_element(recentSeconds_, middle);
    secondsPerStep_ = *middle;
    recentSeconds_.clear();
    recentSince_ = Clock::now();
}

void Lane::approach(double time)
{
    const std::int64_t before = now().steps();
    timeline_.approach(time);
    if (now().steps() != before)
        ahead_.reset();
}

void Lane::forgetFuture()
{
    ahead_.reset();
    timeline_.forgetFuture();
    trace_.cutAfter(now());
    if (!now().blewUp()) {
        wreck_.reset();
        past_.reset();
    }
}

void Lane::startGoingBack(std::int64_t step)
{
    ahead_.reset();
    isGoingBack_ = true;
    lookBackTo(step);
}

void Lane::lookBackTo(std::int64_t step)
{
    const auto simulate = [step, bursts = now().blewUp() && now().lastWhole() == step,
                           from = timeline_.snapshotBefore(script_->schedule.timeOf(step)),
                           script = std::make_shared<const Script>(*script_)] {
        Past past{*from};
        past.run.setScript(script);
        while (past.run.steps() < step && !StopSignal::isRaised() && past.run.advance()) {
        }
        if (bursts && !StopSignal::isRaised())
            past.burst.emplace(past.run);
        return past;
    };
    // An outside engine's answers are kept, so there is nothing to simulate. Only this thread may read them.
    if (now().outside())
        arriveAt(simulate());
    else
        past_.emplace(simulate);
}

bool Lane::isSettled(Clock::time_point deadline)
{
    if (past_ && past_->isDoneBy(deadline)) {
        Past past = past_->take();
        past_.reset();
        arriveAt(std::move(past));
    }
    return !past_;
}

void Lane::arriveAt(Past past)
{
    if (std::exchange(isGoingBack_, false)) {
        past.run.setScript(script_);
        timeline_.returnTo(std::move(past.run));
        burst_ = std::move(past.burst);
        forgetFuture();
    } else if (past.burst) {
        wreck_ = past.burst->at(1);
    }
}

} // namespace dtlab
