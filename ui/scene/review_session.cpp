#include "ui/scene/review_session.h"

#include "core/base/stop.h"
#include "core/scenes/cures.h"

namespace dtlab {

ReviewSession::ReviewSession()
{
    constexpr int patienceMs = 300; // While a slider or the hand is moving, there is no point in starting.
    patience_.setSingleShot(true);
    patience_.setInterval(patienceMs);
    connect(&patience_, &QTimer::timeout, this, &ReviewSession::watch);
}

void ReviewSession::setUp(SceneSubject subject)
{
    constexpr double longest = 60; // s
    if (scheduleOf(subject.stepping).value().duration > longest)
        subject.stepping.overrideWith({.duration = longest});
    if (subject == subject_)
        return;
    subject_ = std::move(subject);
    job_.cancel();
    patience_.stop();
    findings_.clear();
    enter(State::NotRun);
}

void ReviewSession::run()
{
    if (state_ != State::NotRun)
        return;
    patience_.start();
    enter(State::Watching);
}

void ReviewSession::stop()
{
    if (state_ == State::Done)
        return;
    job_.cancel();
    patience_.stop();
    findings_.clear();
    state_ = State::NotRun;
}

double ReviewSession::duration() const
{
    return scheduleOf(subject_.stepping).value().duration;
}

void ReviewSession::watch()
{
    job_.start([this, subject = subject_](const Progress& progress) -> std::function<void()> {
        const StopSignal stop(job_.cancelFlag());
        return [this, findings = reviewScene(subject, progress)] {
            findings_ = findings;
            if (!findings_.empty())
                cure();
            enter(findings_.empty() ? State::Done : State::Curing);
        };
    });
}

void ReviewSession::cure()
{
    job_.start(
        [this, subject = subject_, uncured = findings_](const Progress& progress) -> std::function<void()> {
            const StopSignal stop(job_.cancelFlag());
            std::vector<SceneFinding> findings = uncured;
            findCures(subject, findings, progress);
            return [this, findings] {
                findings_ = findings;
                enter(State::Done);
            };
        });
}

void ReviewSession::enter(State state)
{
    state_ = state;
    emit changed();
}

} // namespace dtlab
