#include "ui/scene/scene_player.h"

#include "core/base/text.h"
#include "ui/text/numbers.h"

#include <cmath>
#include <ranges>

namespace dtlab {

ScenePlayer::ScenePlayer()
{
    catchUp_.setSingleShot(true);
    connect(&catchUp_, &QTimer::timeout, this, &ScenePlayer::follow);
    connect(&playback_, &Playback::timeChanged, this, &ScenePlayer::follow);

    // A pause stops the clock's ticks, but what was under way must still be finished.
    connect(&playback_, &Playback::stateChanged, this, [this] {
        if (isCatchingUp())
            catchUp_.start(0);
    });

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
    experiment_ = std::move(experiment);
    lanes_.clear();
    const std::vector<SceneVariant> variants = variantsOf(experiment_).value();
    for (const SceneVariant& variant : variants) {
        SceneRun first = SceneRun::of(variant.subject, OutsideRun::Pace::StepByStep).value();
        const auto script = std::make_shared<Script>(first.script());
        if (lanes_.empty())
            script_ = script;
        script->events = script_->events;
        lanes_.emplace_back(variant, lanes_.size(), variants.size(), std::move(first), script);
    }
    firstView_ = experiment_.view = framed(experiment_.view, run().world());
    scripted_ = {script_->schedule, scene().events};
    loggedLook_ = view().look();
    hashes_ = {run().world().hash()};
    waiting_.invalidate();
    endsInWreck_ = isGoingBack_ = isBehind_ = false;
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
    emit rewound();
}

void ScenePlayer::follow()
{
    const std::int64_t before = stepsOfAllLanes();
    const bool wasCatchingUp = isCatchingUp();
    const Outcome outcome = simulateUntil(playback_.time() + 1e-6 * script_->schedule.meanStep());
    const bool hasMoved = stepsOfAllLanes() != before;
    isBehind_ = outcome == Outcome::Behind;
    if (hasMoved || !isBehind_)
        waiting_.invalidate();
    else if (!waiting_.isValid())
        waiting_.start();

    if (outcome == Outcome::Stuck) {
        playback_.holdAt(run().time());
        playback_.pause();
    } else if (isBehind_ && playback_.isPlaying()) {
        // The clock waits just short of the next step, so that the step is shown as soon as it is ready.
        const double next = script_->schedule.timeOf(run().steps() + 1);
        playback_.holdAt(std::min(playback_.time(), std::lerp(run().time(), next, 0.9)));
    }
    showBurst(outcome == Outcome::Stuck && burst_);
    if (isCatchingUp())
        catchUp_.start(0);
    else
        catchUp_.stop();
    if (playback_.isPlaying() && !endsInWreck_)
        std::ranges::for_each(lanes_, &Lane::workAhead);

    // Nothing is drawn again while a slow step is only being waited for: that would slow it further.
    const bool hasNews =
        std::exchange(saidWaiting_, isWaiting()) != isWaiting() || wasCatchingUp != isCatchingUp();
    if (hasMoved || hasNews || (!isBehind_ && !playback_.isPlaying()))
        emit worldChanged();
}

std::int64_t ScenePlayer::stepsOfAllLanes() const
{
    std::int64_t steps = 0;
    for (const Lane& lane : lanes_)
        steps += lane.now().steps();
    return steps;
}

/// For no longer than about a frame. The first lane leads, and the others follow it after each step.
ScenePlayer::Outcome ScenePlayer::simulateUntil(double time)
{
    using namespace std::chrono_literals;
    const Lane::Clock::time_point start = Lane::Clock::now();
    const auto isSettled = [&](Lane& lane) { return lane.isSettled(start + 10ms); };
    if (!isGoingBack_)
        rewindTo(time);
    for (bool isFirst = true;; isFirst = false) {
        if (!std::ranges::all_of(lanes_, isSettled))
            return Outcome::Behind;
        if (isGoingBack_) {
            finishGoingBack();
            return Outcome::Stuck;
        }
        const auto follower = std::ranges::find_if(
            lanes_, [this](const Lane& lane) { return lane.now().isBehind(run().time()); });
        const bool leads = follower == lanes_.end();
        if (leads && !run().isBehind(time))
            return Outcome::Arrived;
        if (leads && endsInWreck_ && run().steps() == stepsSimulated())
            return Outcome::Stuck;
        // The followers get longer, so that the worlds on show are seldom a step apart.
        const bool isLate = !isFirst && Lane::Clock::now() > start + (leads ? 20ms : 40ms);
        if (isLate || !(leads ? lanes_.front() : *follower).isReady(start + 10ms))
            return Outcome::Behind;
        if (!(leads ? advance() : follower->advance()))
            startGoingBack();
    }
}

void ScenePlayer::rewindTo(double time)
{
    const std::int64_t before = run().steps();
    lanes_.front().approach(time);
    if (run().steps() != before)
        for (Lane& lane : lanes_ | std::views::drop(1))
            lane.approach(run().time());
}

void ScenePlayer::shareScript()
{
    for (Lane& lane : lanes_)
        lane.shareScript(*script_);
}

/// One step of the first lane. Returns false where its world has blown up.
bool ScenePlayer::advance()
{
    const bool isNew = run().steps() == stepsSimulated();
    followScriptedCamera();
    const bool hasStepped = lanes_.front().advance();
    if (recording_)
        replay_.compare(*recording_, run());
    if (isNew && hasStepped)
        hashes_.push_back(run().world().hash());
    // After the step, or one that has been worked out ahead would have to be taken again.
    if (isNew && hasStepped && !recording_ && view().look() != loggedLook_)
        log(loggedLook_ = view().look());
    return hasStepped;
}

/// From a wreck, to the last step at which the world was whole. Its burst is shown from there.
void ScenePlayer::startGoingBack()
{
    std::int64_t last = stepsSimulated();
    for (const Lane& lane : lanes_)
        if (lane.now().blewUp())
            last = std::min(last, lane.now().lastWhole());
    hashes_.resize(last + 1);
    endsInWreck_ = isGoingBack_ = true;
    for (Lane& lane : lanes_)
        lane.startGoingBack(last);
}

void ScenePlayer::finishGoingBack()
{
    isGoingBack_ = false;
    burst_ = lanes_.front().takeBurst();
    emit chartsReplaced();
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
    if (isGoingBack_)
        return;
    takeOver();
    log(action);
    // There is always time to see what comes of it.
    constexpr double secondsAhead = 5;
    Schedule& schedule = script_->schedule;
    if (schedule.duration < run().time() + secondsAhead)
        schedule =
            scheduleOfDuration(schedule.dt, std::ceil(run().time()) + 2 * secondsAhead).value_or(schedule);
    shareScript();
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

    std::ranges::for_each(lanes_, &Lane::forgetFuture);
    shareScript();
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
    const std::int64_t tick = run().steps() + (lanes_.front().isCommitted() ? 1 : 0);
    const double time = script_->schedule.timeOf(tick);
    // After everything else in that tick.
    const auto place = script_->events.end() - std::ssize(script_->eventsAfter(tick));
    const double latest = place == script_->events.begin() ? time : std::max(time, (place - 1)->time);
    script_->events.insert(place, {latest, action});
    shareScript();
}

Recording ScenePlayer::recording() const
{
    // A run that has blown up has outlasted its world, whose later states mean nothing.
    const std::optional<World>& wreck = lanes_.front().wreck();
    return recordingOf(experiment_, *script_,
                       {hashes_.begin(), wreck ? hashes_.begin() + wreck->steps + 1 : hashes_.end()});
}

SceneSubject ScenePlayer::asPlayed() const
{
    SceneSubject played = experiment_;
    played.scene.events = script_->events;
    played.stepping.overrideWith({.duration = script_->schedule.duration});
    return played;
}

const World& ScenePlayer::shownWorld(std::size_t world) const
{
    const std::optional<World>& wreck = lanes_[world].wreck();
    if (wreck && run(world).time() >= wreck->time && run(world).lastWhole() < run(world).steps())
        return *wreck;
    return world == 0 && bursting_ ? *bursting_ : run(world).world();
}

Message ScenePlayer::trouble(std::size_t world) const
{
    if (world > 0)
        return run(world).trouble();
    if (isWaiting() && run().outside())
        return phrase("Waiting for the engine…");
    if (burst_ && bursting_)
        return phrase("The world blows up. This is slow motion: it all takes %1 ms.")
            .arg(roundedText(1000 * burst_->duration(), 2));
    if (endsInWreck_ && run().steps() == stepsSimulated())
        return phrase(
            "Just after this moment, the correct world blows up: something is too stiff for the step.");
    return run().trouble();
}

Message ScenePlayer::slowness() const
{
    if (!playback_.isPlaying())
        return {};
    const auto load = [](const Lane& lane) {
        return lane.secondsPerStep() / lane.script().schedule.meanStep();
    };
    const Lane& slowest = *std::ranges::max_element(lanes_, {}, load);
    constexpr double noticeable = 1.1; // Times as long as a step may take.
    if (load(slowest) * playback_.speed() > noticeable)
        return phrase("Too heavy for full speed, so it plays slowly: a step of %1 ms takes %2 ms to compute.")
            .arg(readable(1000 * slowest.script().schedule.meanStep()).toStdString())
            .arg(readable(1000 * slowest.secondsPerStep()).toStdString());
    return isWaiting() && !run().outside() ? phrase("Computing the next step…") : Message();
}

Message ScenePlayer::replayVerdict() const
{
    return recording_ ? replay_.verdict(*recording_, script_->schedule) : Message();
}

void ScenePlayer::setView(const View& view)
{
    const View& old = experiment_.view;
    const bool chartsDiffer =
        view.tracked != old.tracked || view.compared != old.compared || view.along != old.along;
    experiment_.view = view;
    emit viewChanged();
    if (chartsDiffer)
        emit chartsReplaced();
}

void ScenePlayer::track(int object)
{
    View tracking = view();
    tracking.tracked = object;
    setView(tracking);
}

void ScenePlayer::toggleCompared(int object)
{
    View comparing = view();
    if (std::erase(comparing.compared, object) == 0 && object < scene().objectCount())
        comparing.compared.push_back(object);
    setView(comparing);
}

void ScenePlayer::resetView()
{
    firstView_.tracked = view().tracked;
    firstView_.compared = view().compared;
    firstView_.along = view().along;
    firstView_.flat = view().flat;
    firstView_.overlays = view().overlays;
    setView(firstView_);
}

std::vector<ChartKind> ScenePlayer::chartKinds() const
{
    std::vector<ChartKind> kinds = experiment_.charts;
    std::erase_if(kinds,
                  [](ChartKind kind) { return kind == ChartKind::Scene || infoOn(kind).forMicroscope(); });
    return kinds.empty() ? std::vector{ChartKind::Energy, ChartKind::Phase} : kinds;
}

std::vector<Chart> ScenePlayer::charts() const
{
    std::vector<TracedWorld> worlds;
    worlds.reserve(lanes_.size());
    for (const Lane& lane : lanes_)
        worlds.push_back({lane.tag(), &lane.trace()});
    std::vector<Chart> charts;
    for (const ChartKind kind : chartKinds())
        charts.push_back(sceneChart(kind, experiment_, experiment_, worlds));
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
