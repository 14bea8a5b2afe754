#include "ui/scene/scene_session.h"

#include "ui/scene/camera.h"

namespace dtlab {
namespace {

/// As many as fit in about 64 MB.
std::size_t snapshotsFor(const World& world)
{
    const std::size_t bytes = 500 * world.particles.size() + 8000 * world.bodies.size();
    return std::min<std::size_t>(64, (std::size_t{64} << 20) / bytes);
}

} // namespace

Result<std::unique_ptr<SceneSession>> SceneSession::of(const Experiment& experiment)
{
    return conditionsOf(experiment)
        .and_then([&](const Conditions&) { return SceneRun::of(experiment); })
        .map([&](const SceneRun& start) { return std::make_unique<SceneSession>(experiment, start); });
}

SceneSession::SceneSession(Experiment experiment, const SceneRun& start)
    : experiment_(std::move(experiment)),
      scene_(experiment_.scene.value_or(Scene{})),
      firstView_(framed(experiment_.view, start.world())),
      timeline_(start, snapshotsFor(start.world())),
      trace_(experiment_, start)
{
    resetView();
    playback_.setSpan(0, start.schedule().duration, start.schedule());
    catchUp_.setSingleShot(true);
    connect(&catchUp_, &QTimer::timeout, this, &SceneSession::follow);
    connect(&playback_, &Playback::timeChanged, this, &SceneSession::follow);
    runChecklist();
}

void SceneSession::follow()
{
    constexpr int budgetMs = 20;
    const double wanted = playback_.time() + 1e-6 * run().schedule().meanStep();
    const std::int64_t before = run().steps();
    timeline_.approach(wanted);

    QElapsedTimer clock;
    clock.start();
    const auto behind = [&] {
        return run().schedule().timeOf(run().steps() + 1) <= wanted && !run().blewUp();
    };
    while (behind() && clock.elapsed() < budgetMs && timeline_.advance())
        trace_.add(run());

    if (run().blewUp() || (behind() && playback_.isPlaying()))
        playback_.holdAt(run().time());
    if (run().blewUp())
        playback_.pause();
    if (behind() && !playback_.isPlaying() && run().shareDone() < 1)
        catchUp_.start(0);
    else
        catchUp_.stop();
    if (run().steps() != before || !playback_.isPlaying())
        emit worldChanged();
}

void SceneSession::setSettings(const Settings& settings)
{
    scene_.settings = settings;
    experiment_.scene = scene_;
    const SceneRun start = SceneRun::of(experiment_).value();
    timeline_ = Timeline(start, snapshotsFor(start.world()));
    trace_ = SceneTrace(experiment_, start);
    playback_.restart();
    playback_.play();
    emit chartsReplaced();
    emit worldChanged();
    runChecklist();
}

void SceneSession::resetView()
{
    firstView_.tracked = experiment_.view.tracked;
    experiment_.view = firstView_;
}

void SceneSession::track(int object)
{
    experiment_.view.tracked = object;
    emit chartsReplaced();
}

std::vector<Chart> SceneSession::charts() const
{
    std::vector<ChartKind> kinds = experiment_.charts;
    std::erase(kinds, ChartKind::Scene);
    std::vector<Chart> charts;
    for (const ChartKind kind : kinds.empty() ? std::vector{ChartKind::Energy, ChartKind::Phase} : kinds)
        charts.push_back(trace_.chart(kind, experiment_.view.tracked));
    return charts;
}

void SceneSession::runChecklist()
{
    const Conditions conditions = conditionsOf(experiment_).value();
    checks_ = checklist(conditions);
    verdicts_.clear();
    emit verdictsChanged();
    checking_.cancel();
    checking_.start(
        [this, checks = checks_, dt = conditions.dt](const Progress& progress) -> std::function<void()> {
            return [this, verdicts = dtlab::runChecklist(checks, standardEngine(), dt, progress)] {
                verdicts_ = verdicts;
                emit verdictsChanged();
            };
        });
}

} // namespace dtlab
