#include "ui/scene/scene_player.h"

#include "core/base/text.h"
#include "core/faults/fault.h"

namespace dtlab {
namespace {

/// As many as fit in about 28 MB.
std::size_t snapshotsFor(const World& world)
{
    const std::size_t bytes = 900 * world.particles.size() + 8000 * world.bodies.size();
    return std::min<std::size_t>(64, (std::size_t{28} << 20) / bytes);
}

} // namespace

ScenePlayer::ScenePlayer()
{
    catchUp_.setSingleShot(true);
    connect(&catchUp_, &QTimer::timeout, this, &ScenePlayer::follow);
    connect(&playback_, &Playback::timeChanged, this, &ScenePlayer::follow);

    slowMotion_.setStartValue(0.0);
    slowMotion_.setEndValue(1.0);
    slowMotion_.setDuration(static_cast<int>(1000 * Burst::showingTime));
    connect(&slowMotion_, &QVariantAnimation::valueChanged, this, [this](const QVariant& share) {
        if (burst_ && bursting_) {
            bursting_ = burst_->at(share.toDouble());
            emit worldChanged();
        }
    });
}

void ScenePlayer::start(SceneExperiment experiment, std::optional<Recording> recording)
{
    dropAhead();
    experiment_ = std::move(experiment);
    const SceneRun first = SceneRun::of(experiment_).value();
    firstView_ = experiment_.view = framed(experiment_.view, first.world());
    script_ = std::make_shared<Script>(first.script());
    scripted_ = {script_->schedule, scene().events};
    loggedLook_ = view().look();

    lanes_.clear();
    const auto addLane = [&](const std::vector<std::string>& faults) {
        const SceneRun lane(first.world(), pipelineWith(faults).value(), script_);
        lanes_.push_back({Timeline(lane, snapshotsFor(lane.world()) / (experiment_.faults.empty() ? 1 : 2)),
                          SceneTrace(lane)});
    };
    addLane(experiment_.faults);
    if (!experiment_.faults.empty())
        addLane({});
    hashes_ = {run().world().hash()};
    endsInWreck_ = false;
    burst_.reset();
    showBurst(false);
    recording_ = std::move(recording);
    replay_ = {};
    if (recording_)
        replay_.compare(*recording_, run());

    playback_.holdAt(0);
    playback_.setSpan(0, script_->schedule.duration, script_->schedule);
    emit started();
    emit chartsReplaced();
    playback_.seek(0);
}

void ScenePlayer::follow()
{
    constexpr int budgetMs = 20;
    const Schedule& schedule = script_->schedule;
    const double wanted = playback_.time() + 1e-6 * schedule.meanStep();
    const std::int64_t before = run().steps();
    rewindTo(wanted);

    QElapsedTimer clock;
    clock.start();
    const auto behind = [&] {
        return run().steps() < schedule.steps && schedule.timeOf(run().steps() + 1) <= wanted;
    };
    bool stuck = false;
    // The first step is always taken, so that even a slow world gets on.
    for (bool first = true; behind() && !stuck && (first || clock.elapsed() < budgetMs); first = false)
        stuck = !advance();

    if (stuck || (behind() && playback_.isPlaying()))
        playback_.holdAt(run().time());
    if (stuck)
        playback_.pause();
    showBurst(stuck && burst_);
    if (behind() && !stuck && !playback_.isPlaying())
        catchUp_.start(0);
    else
        catchUp_.stop();
    if (playback_.isPlaying() && run().steps() == stepsSimulated())
        workAhead();
    if (run().steps() != before || !playback_.isPlaying())
        emit worldChanged();
}

/// The lanes have snapshots at the same steps, so they arrive together.
void ScenePlayer::rewindTo(double time)
{
    if (time < run().time())
        dropAhead();
    for (Lane& lane : lanes_)
        lane.timeline.approach(time);
}

void ScenePlayer::workAhead()
{
    for (Lane& lane : lanes_) {
        if (lane.ahead.valid())
            continue;
        lane.ahead = std::async(std::launch::async, [&now = lane.timeline.now()] {
            std::optional<SceneRun> next = now;
            return next->advance() ? std::move(next) : std::nullopt;
        });
    }
}

/// It waits for the thread.
void ScenePlayer::dropAhead()
{
    for (Lane& lane : lanes_)
        lane.ahead = {};
}

bool ScenePlayer::Lane::advance()
{
    std::optional<SceneRun> next = ahead.valid() ? ahead.get() : std::nullopt;
    if (!next)
        return timeline.advance();
    timeline.advanceTo(std::move(*next));
    return true;
}

bool ScenePlayer::advance()
{
    const bool isNew = run().steps() == stepsSimulated();
    if (isNew && endsInWreck_)
        return false;
    if (isNew && !recording_ && view().look() != loggedLook_)
        log(loggedLook_ = view().look());
    followScriptedCamera();

    for (Lane& lane : lanes_) {
        if (!lane.advance())
            endsInWreck_ = lane.timeline.now().blewUp();
    }
    if (recording_)
        replay_.compare(*recording_, run());
    if (isNew && endsInWreck_) {
        backFromWreck();
        return false;
    }
    for (Lane& lane : lanes_)
        lane.trace.add(lane.timeline.now());
    if (isNew)
        hashes_.push_back(run().world().hash());
    return true;
}

/// To the last step at which the world was whole. Its burst is shown from there.
void ScenePlayer::backFromWreck()
{
    std::int64_t last = stepsSimulated();
    for (const Lane& lane : lanes_)
        if (lane.timeline.now().blewUp())
            last = std::min(last, lane.timeline.now().lastWhole());
    const bool isOwnWreck = run().blewUp() && run().lastWhole() == last;
    hashes_.resize(last + 1);
    for (Lane& lane : lanes_) {
        lane.timeline.rewind(script_->schedule.timeOf(last));
        while (lane.timeline.now().steps() < last)
            lane.timeline.advance();
        lane.timeline.forgetFuture();
        lane.trace.cutAfter(lane.timeline.now());
    }
    if (isOwnWreck)
        burst_.emplace(run());
    emit chartsReplaced();
    emit worldChanged();
}

/// The slow motion starts whenever time tries to go past the last whole step.
void ScenePlayer::showBurst(bool isShown)
{
    slowMotion_.stop();
    bursting_ = isShown ? std::optional(run().world()) : std::nullopt;
    if (isShown)
        slowMotion_.start();
}

/// Only where the file moves it. What the user did with the camera is logged, but not forced on them again.
void ScenePlayer::followScriptedCamera()
{
    for (const Event& event : scripted_.eventsIn(run().steps())) {
        if (const auto* look = std::get_if<action::Look>(&event.action)) {
            experiment_.view.aim(*look);
            loggedLook_ = view().look();
            emit viewChanged();
        }
    }
}

void ScenePlayer::act(const Action& action)
{
    dropAhead();
    takeOver();
    log(action);
    // There is always time to see what comes of it.
    constexpr double secondsAhead = 5;
    Schedule& schedule = script_->schedule;
    if (schedule.duration < run().time() + secondsAhead)
        schedule =
            scheduleOfDuration(schedule.dt, std::ceil(run().time()) + 2 * secondsAhead).value_or(schedule);
    playback_.holdAt(std::clamp(playback_.time(), run().time(), schedule.timeOf(run().steps() + 1)));
    playback_.setSpan(0, schedule.duration, schedule);
    if (!playback_.isPlaying())
        playback_.play();
    emit acted();
}

void ScenePlayer::takeOver()
{
    if (run().steps() == stepsSimulated() && !endsInWreck_ && !recording_)
        return;
    if (std::exchange(recording_, std::nullopt))
        scripted_.events.clear();
    // What the file has in store still happens.
    const std::int64_t last = run().steps() - 1;
    script_->cutAfter(last);
    const std::span<const Event> toCome = scripted_.eventsAfter(last);
    script_->events.insert(script_->events.end(), toCome.begin(), toCome.end());

    for (Lane& lane : lanes_) {
        lane.timeline.forgetFuture();
        lane.trace.cutAfter(lane.timeline.now());
    }
    hashes_.resize(run().steps() + 1);
    endsInWreck_ = false;
    burst_.reset();
    showBurst(false);
    log(loggedLook_ = view().look());
    if (run().world().hand.object >= 0)
        log(action::Release{});
    emit chartsReplaced();
}

void ScenePlayer::log(const Action& action)
{
    dropAhead();
    const double time = run().time();
    // After everything else in this tick.
    const auto place = script_->events.end() - std::ssize(script_->eventsAfter(run().steps()));
    const double latest = place == script_->events.begin() ? time : std::max(time, (place - 1)->time);
    script_->events.insert(place, {latest, action});
}

Recording ScenePlayer::recording() const
{
    return recordingOf(experiment_, *script_, hashes_);
}

SceneSubject ScenePlayer::asPlayed() const
{
    SceneSubject played = experiment_;
    played.scene.events = script_->events;
    played.stepping.overrideWith({.duration = script_->schedule.duration});
    return played;
}

Message ScenePlayer::trouble() const
{
    if (burst_ && bursting_)
        return phrase("The world blows up. This is slow motion: it all takes %1 ms.")
            .arg(roundedText(1000 * burst_->duration(), 2));
    if (endsInWreck_ && run().steps() == stepsSimulated())
        return phrase(
            "Just after this moment, the correct world blows up: something is too stiff for the step.");
    return run().trouble();
}

Message ScenePlayer::replayVerdict() const
{
    return recording_ ? replay_.verdict(*recording_, script_->schedule) : Message();
}

void ScenePlayer::setView(const View& view)
{
    const bool tracksAnother = view.tracked != experiment_.view.tracked;
    experiment_.view = view;
    emit viewChanged();
    if (tracksAnother)
        emit chartsReplaced();
}

void ScenePlayer::track(int object)
{
    View tracking = view();
    tracking.tracked = object;
    setView(tracking);
}

void ScenePlayer::resetView()
{
    firstView_.tracked = view().tracked;
    firstView_.overlays = view().overlays;
    setView(firstView_);
}

std::vector<ChartKind> ScenePlayer::chartKinds() const
{
    std::vector<ChartKind> kinds = experiment_.charts;
    std::erase(kinds, ChartKind::Scene);
    return kinds.empty() ? std::vector{ChartKind::Energy, ChartKind::Phase} : kinds;
}

std::vector<Chart> ScenePlayer::charts() const
{
    std::vector<Chart> charts;
    for (const ChartKind kind : chartKinds())
        charts.push_back(lanes_.front().trace.chart(kind, experiment_, experiment_,
                                                    correctRun() ? &lanes_.back().trace : nullptr));
    return charts;
}

void ScenePlayer::takeFigureOf(const Appearance& other)
{
    experiment_.takeFigureOf(other);
    emit chartsReplaced();
}

void ScenePlayer::setChartKinds(std::vector<ChartKind> kinds)
{
    experiment_.charts = std::move(kinds);
    emit chartsReplaced();
}

} // namespace dtlab
