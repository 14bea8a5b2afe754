#include "core/scenes/scene_run.h"

#include "core/base/text.h"
#include "core/engine/pipeline.h"
#include "core/faults/fault.h"
#include "core/scenes/edit_scene.h"
#include "core/scenes/variants.h"

#include <algorithm>
#include <utility>

namespace dtlab {
namespace {

bool isWhole(const Measurements& now, const Measurements& start)
{
    constexpr double mostGrowth = 3;
    constexpr double wildSpeed = 100; // m/s
    return now.spread <= mostGrowth * start.spread &&
           now.kinetic <= 4 * start.kinetic + now.mass * wildSpeed * wildSpeed / 2;
}

} // namespace

Result<SceneRun> SceneRun::of(const SceneSubject& subject, OutsideRun::Pace pace)
{
    if (!subject.runs.empty())
        return runOf(subject, 0).and_then([pace](const SceneSubject& first) { return of(first, pace); });
    if (const Result<void> lengths = checkLengths(subject.scene); !lengths)
        return failure(lengths.error());
    const Result<Schedule> schedule = scheduleOf(subject.stepping);
    if (!schedule)
        return failure(schedule.error());
    return pipelineWith(subject.faults).map([&](const Pipeline& pipeline) {
        auto script = std::make_shared<Script>(Script{*schedule, subject.scene.events});
        SceneRun run(buildWorld(subject.scene), pipeline, script);
        if (subject.engine)
            run.outside_ = std::make_shared<OutsideRun>(*subject.engine, subject.scene, pace);
        const auto aimsCamera = [](const Event& event) {
            return std::holds_alternative<action::Look>(event.action);
        };
        if (std::ranges::none_of(script->eventsIn(0), aimsCamera))
            script->events.insert(script->events.begin(), {0, framed(subject.view, run.world()).look()});
        return run;
    });
}

SceneRun::SceneRun(World world, Pipeline pipeline, std::shared_ptr<const Script> script)
    : world_(std::move(world)),
      pipeline_(std::make_shared<Pipeline>(std::move(pipeline))),
      script_(std::move(script)),
      measurements_(measure(world_)),
      start_(measurements_)
{
}

bool SceneRun::isReady(std::chrono::milliseconds wait) const
{
    return !outside_ || blewUp() || steps_ >= schedule().steps || outside_->isReady(world_, *script_, wait);
}

bool SceneRun::advance(const Progress& progress)
{
    if (steps_ >= schedule().steps)
        return false;
    if (!blewUp()) {
        if (!outside_)
            runFrame(world_, *pipeline_, clock_.next(*script_));
        else if (const Result<void> stepped = outside_->advance(world_, *script_, progress); !stepped)
            breakdown_ = stepped.error();
        if (const Measurements next = measure(world_); next.hasBlownUp() || !breakdown_.empty())
            fatalStep_ = steps_ + 1;
        else
            measurements_ = next;
    }
    if (blewUp() && !outlastsBlowUp_)
        return false;
    ++steps_;
    if (!blewUp() && isWhole(measurements_, start_))
        lastWhole_ = steps_;
    return true;
}

void PendingFrame::run(World& copy, StepObserver* observer) const
{
    runFrame(copy, *pipeline, {elapsed, dt, events}, observer);
}

PendingFrame SceneRun::nextFrame() const
{
    const Frame frame = FrameClock(clock_).next(*script_);
    return {world_, pipeline_, frame.elapsed, frame.dt, {frame.events.begin(), frame.events.end()}};
}

/// Each frame is cut into as many as there are sub-steps, and the world takes one sub-step in each.
void SceneRun::previewSubsteps(const std::function<bool(const World&)>& see) const
{
    if (outside_) { // Its sub-steps are its own affair.
        for (SceneRun ahead = *this; ahead.advance() && !ahead.blewUp() && see(ahead.world());) {
        }
        return;
    }
    World world = world_;
    FrameClock clock = clock_;
    const int parts = std::exchange(world.substeps, 1);
    while (!StopSignal::isRaised()) {
        const Frame whole = clock.next(*script_);
        for (int part = 0; part < parts; ++part) {
            runFrame(world, *pipeline_,
                     {whole.elapsed / parts, whole.dt / parts,
                      whole.events.first(part == 0 ? whole.events.size() : 0)});
            if (!see(world))
                return;
        }
    }
}

bool SceneRun::isBehind(double moment) const
{
    constexpr double roundOff = 1e-6; // Of a step.
    return steps_ < schedule().steps && (!blewUp() || outlastsBlowUp_) &&
           schedule().timeOf(steps_ + 1) <= moment + roundOff * schedule().meanStep();
}

double SceneRun::shareDone() const
{
    return schedule().steps == 0 ? 1 : static_cast<double>(steps_) / static_cast<double>(schedule().steps);
}

Message SceneRun::trouble() const
{
    if (outside_)
        return fatalStep_ && breakdown_.empty() ? phrase("The world blew up in step %1.").arg(*fatalStep_)
                                                : breakdown_;
    if (fatalStep_)
        return phrase(
                   "The world blew up in step %1, after t = %2 s. Unless a fault is to blame, something is too stiff for the step: soften it, or add sub-steps.")
            .arg(*fatalStep_)
            .arg(roundedText(schedule().timeOf(*fatalStep_ - 1), 4));
    if (world_.overflows() > 0)
        return phrase(
                   "%1 contacts found no room and were left out, so things may have passed through each other.")
            .arg(world_.overflows());
    return {};
}

Message notOnOutsideEngine()
{
    return phrase("This works only on dtlab’s own engine.");
}

Result<Engine> engineWith(const std::vector<std::string>& faults)
{
    return pipelineWith(faults).map([](const Pipeline& pipeline) -> Engine {
        return [pipeline](World& world, const Frame& frame) { runFrame(world, pipeline, frame); };
    });
}

Result<Conditions> conditionsOf(const SceneSubject& subject)
{
    const Scene& scene = subject.scene;
    Conditions conditions{scene.settings, subject.stepping.dt.front()};
    conditions.settings.substeps = scene.substeps();
    if (subject.engine)
        conditions.outside.emplace();
    for (const Check& check : checklist(conditions))
        if (const Result<Schedule> schedule = scheduleOfDuration(check.dt, check.duration); !schedule)
            return failure(schedule.error());
    return conditions;
}

Result<void> checkSceneRuns(const SceneSubject& subject)
{
    Reader in;
    in.take(conditionsOf(subject));
    in.take(scheduleOf(subject.stepping));
    for (const SceneVariant& variant : in.take(variantsOf(subject))) {
        in.take(scheduleOf(variant.subject.stepping));
        in.take(pipelineWith(variant.subject.faults));
        in.take(checkLengths(variant.subject.scene).map([] { return true; }));
    }
    return in.finish();
}

} // namespace dtlab
