#include "core/checks/outside_checks.h"
#include "core/scenes/scene_run.h"
#include "lessons/engines/engine_process.h"
#include "lessons/engines/engines.h"
#include "lessons/model/course.h"
#include "tests/bench/targets.h"
#include "tests/support/experiments.h"

#include <chrono>

namespace dtlab {
namespace {

OutsideEngine finishedEngine()
{
    setScriptHost(DTLAB_PROGRAM);
    const Lesson lesson = must(loadLesson(must(courseEntry("build-boxes")).folder));
    return scriptEngine(lesson.steps.back().setup.code.value_or(StepCode{}).solution(), {});
}

Workload checklistOn(OutsideEngine (*makeEngine)())
{
    return [makeEngine](benchmark::State& timing) {
        const OutsideEngine engine = makeEngine();
        for ([[maybe_unused]] auto round : timing)
            for (std::size_t index = 0; index < checklist({}).size(); ++index)
                if (runOutsideCheck(index, {}, engine).failed())
                    qFatal("A sound engine fails a check.");
    };
}

/// From the question to the answer, as the window asks. The first step, which starts the process, is left
/// out.
double slowStepOf(const SceneSubject& scene)
{
    SceneRun run = must(SceneRun::of(scene, OutsideRun::Pace::StepByStep));
    std::vector<double> times;
    run.advance();
    for (auto start = std::chrono::steady_clock::now(); run.advance();
         start = std::chrono::steady_clock::now())
        times.push_back(
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    return run.blewUp() ? INFINITY : slowestOfTwenty(times);
}

} // namespace

std::vector<Target> outsideTargets()
{
    return {{.what = "Outside: the checklist on the lessons' engine",
             .ours = checklistOn(finishedEngine),
             .most = 5000},
            {.what = "Outside: the checklist on Bullet",
             .ours = checklistOn([] { return must(engineNamed(DTLAB_BULLET)); }),
             .most = 5000}};
}

double slowestStepOfLessonsEngine()
{
    const OutsideEngine engine = finishedEngine();
    double slowest = 0;
    for (const CourseEntry& entry : course()) {
        for (const LessonStep& step : must(loadLesson(entry.folder)).steps) {
            if (!step.setup.code || step.setup.code->isApart)
                continue;
            SceneExperiment scene = sceneIn(step.experiment);
            scene.engine = engine;
            slowest = std::max(slowest, slowStepOf(scene));
        }
    }
    return slowest;
}

} // namespace dtlab
