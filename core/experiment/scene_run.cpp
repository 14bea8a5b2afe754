#include "core/experiment/scene_run.h"

#include "core/engine/pipeline.h"
#include "core/experiment/plan.h"

namespace dtlab {

Result<SceneRun> SceneRun::of(const Experiment& experiment)
{
    return scheduleOf(steppingOf(experiment)).map([&](const Schedule& schedule) {
        return SceneRun(experiment.scene.value_or(Scene{}), schedule);
    });
}

SceneRun::SceneRun(const Scene& scene, Schedule schedule)
    : world_(buildWorld(scene)),
      pipeline_(std::make_shared<Pipeline>(standardPipeline())),
      schedule_(std::move(schedule)),
      measurements_(measure(world_))
{
}

bool SceneRun::advance()
{
    if (steps_ == schedule_.steps || blewUp_)
        return false;
    step(world_, *pipeline_, schedule_.dt[steps_ % std::ssize(schedule_.dt)]);
    const Measurements next = measure(world_);
    blewUp_ = !std::isfinite(next.energy() + next.penetration + next.stretch);
    if (blewUp_)
        return false;
    measurements_ = next;
    ++steps_;
    return true;
}

Message SceneRun::trouble() const
{
    if (blewUp_)
        return phrase("The world blew up in step %1, after t = %2.").arg(steps_ + 1).arg(time());
    if (world_.overflows() > 0)
        return phrase(
                   "%1 contacts found no room and were left out, so things may have passed through each other.")
            .arg(world_.overflows());
    return {};
}

Engine standardEngine()
{
    return [pipeline = standardPipeline()](World& world, double dt) { step(world, pipeline, dt); };
}

Result<Conditions> conditionsOf(const Experiment& experiment)
{
    const Scene scene = experiment.scene.value_or(Scene{});
    Conditions conditions{scene.settings, steppingOf(experiment).dt.front()};
    conditions.settings.substeps = scene.substeps();
    for (const Check& check : checklist(conditions))
        if (const Result<Schedule> schedule = scheduleOfDuration({conditions.dt}, check.duration); !schedule)
            return failure(schedule.error());
    return conditions;
}

} // namespace dtlab
