#include "core/scenes/scene_run.h"
#include "tests/bench/bullet_twin.h"
#include "tests/bench/targets.h"
#include "tests/support/scenes.h"

#include <fmt/format.h>

namespace dtlab {
namespace {

constexpr int warmUpSteps = 30;
constexpr int twoSeconds = 120; // Steps.

/// One step, of a world that has been running for a while. It is built when first needed, and kept.
Workload ourStep(const Scene& scene)
{
    return [scene, world = std::make_shared<std::optional<World>>()](benchmark::State& timing) {
        std::optional<World>& kept = *world;
        if (!kept)
            scenes::advance(kept.emplace(buildWorld(scene)), warmUpSteps);
        for ([[maybe_unused]] auto round : timing)
            scenes::advance(*kept, 1);
    };
}

Workload bulletStep(const Scene& scene)
{
    return [scene, twin = std::make_shared<std::optional<BulletTwin>>()](benchmark::State& timing) {
        std::optional<BulletTwin>& kept = *twin;
        if (!kept) {
            kept.emplace(scene);
            for (int i = 0; i < warmUpSteps; ++i)
                kept->step();
        }
        for ([[maybe_unused]] auto round : timing)
            kept->step();
    };
}

/// A step's mean over the first two seconds, while all is in motion. At rest it costs less.
Workload firstSteps(const Scene& scene)
{
    return [scene](benchmark::State& timing) {
        while (timing.KeepRunningBatch(twoSeconds)) {
            World world = buildWorld(scene);
            scenes::advance(world, twoSeconds);
        }
    };
}

Workload bulletsFirstSteps(const Scene& scene)
{
    return [scene](benchmark::State& timing) {
        while (timing.KeepRunningBatch(twoSeconds)) {
            BulletTwin twin(scene);
            for (int i = 0; i < twoSeconds; ++i)
                twin.step();
        }
    };
}

/// It falls, lands on a corner and topples.
Scene landingBlock(SoftModel model)
{
    Scene scene;
    SoftSpec& soft = scene.softs.emplace_back();
    soft.model = model;
    soft.points = {10, 8, 5};
    soft.position.y() = 1.2;
    soft.rotation = {20, 0, 30};
    return scene;
}

Scene implicitCloth()
{
    Scene scene = scenes::hangingCloth(32);
    scene.cloths[0].model = ClothModel::Implicit;
    scene.cloths[0].stiffness = 5000;
    return scene;
}

void runWholeChecklist(benchmark::State& timing)
{
    for ([[maybe_unused]] auto round : timing)
        benchmark::DoNotOptimize(runChecklist(checklist({}), engineWith({}).value()));
}

/// How far the top box gets, sideways and up or down, at worst.
template <class Step, class Top>
std::string wanderings(int steps, const Step& step, const Top& top)
{
    const Vec3 start = top();
    double sideways = 0;
    double upright = 0;
    for (int i = 0; i < steps; ++i) {
        step();
        const Vec3 moved = top() - start;
        sideways = std::max(sideways, std::hypot(moved.x(), moved.z()));
        upright = std::max(upright, std::abs(moved.y()));
    }
    return fmt::format("drifts {:.1f} mm, sinks {:.1f} mm", 1000 * sideways, 1000 * upright);
}

void compareStacks(const char* what, const Scene& scene, int seconds)
{
    World world = buildWorld(scene);
    BulletTwin twin(scene);
    const std::size_t top = scene.bodies.size() - 1;
    fmt::print("| {}, {} s | {} | {} |\n", what, seconds,
               wanderings(
                   60 * seconds, [&] { scenes::advance(world, 1); }, [&] { return world.bodies[top].x; }),
               wanderings(60 * seconds, [&] { twin.step(); }, [&] { return twin.positionOf(top); }));
}

/// The widest gap of any hinge: its mean over 20 s, and its worst.
void compareChains(int degrees)
{
    constexpr int steps = 1200;
    const auto gaps = [](const auto& stepAndMeasure) {
        double sum = 0;
        double worst = 0;
        for (int i = 0; i < steps; ++i) {
            const double gap = stepAndMeasure();
            sum += gap;
            worst = std::max(worst, gap);
        }
        return fmt::format("gap {:.1f} mm, at worst {:.0f} mm", 1000 * sum / steps, 1000 * worst);
    };
    World world = buildWorld(scenes::chain(100, degrees));
    BulletTwin twin(scenes::chain(100, degrees));
    const auto ours = [&] {
        scenes::advance(world, 1);
        return measure(world).jointGap;
    };
    const auto bullets = [&] {
        twin.step();
        return twin.widestGap();
    };
    fmt::print("| Chain of 100, let go at {}°, 20 s | {} | {} |\n", degrees, gaps(ours), gaps(bullets));
}

} // namespace

std::vector<Target> engineTargets()
{
    const Scene pyramid = scenes::pyramids(20);
    const Scene chain = scenes::chain(100, 90);
    const Scene cloth = scenes::hangingCloth(64);
    return {
        {"Engine: pyramid of 210, one step", ourStep(pyramid), "Bullet", bulletStep(pyramid), 0.5},
        {"Engine: chain of 100 hinges, one step", firstSteps(chain), "Bullet", bulletsFirstSteps(chain), 1},
        {"Engine: hanging 64×64 cloth, one step", ourStep(cloth), "Bullet", bulletStep(cloth), 0.25},
        {.what = "Engine: soft body of 400 points, one step",
         .ours = firstSteps(landingBlock(SoftModel::Springs)),
         .most = 3},
        {.what = "Engine: FEM block of 400 points, one step",
         .ours = firstSteps(landingBlock(SoftModel::Fem)),
         .most = 8},
        {.what = "Engine: XPBD block of 400 points, one step",
         .ours = firstSteps(landingBlock(SoftModel::Xpbd)),
         .most = 8},
        {.what = "Engine: implicit 32×32 cloth, one step", .ours = firstSteps(implicitCloth()), .most = 8},
        {"Engine: 2,100 boxes", ourStep(scenes::pyramids(20, 10)), "210 boxes", ourStep(pyramid), 13},
        {"Engine: 40,804 particles", ourStep(scenes::hangingCloth(202)), "4,096 particles", ourStep(cloth),
         13},
        {.what = "Engine: the whole checklist", .ours = runWholeChecklist, .most = 2000},
    };
}

void printAccuracy()
{
    std::puts("\n| Accuracy | dtlab | Bullet |\n|---|---|---|");
    compareStacks("Column of 20", scenes::column(20), 60);
    compareStacks("Pyramid of 210", scenes::pyramids(20), 10);
    for (const int degrees : {30, 90, 130})
        compareChains(degrees);

    constexpr int steps = 600;
    World world = buildWorld(scenes::hangingCloth(64));
    BulletTwin twin(scenes::hangingCloth(64));
    scenes::advance(world, steps);
    for (int i = 0; i < steps; ++i)
        twin.step();
    fmt::print("| Hanging 64×64 cloth, after 10 s | worst stretch {:.2f}% | worst stretch {:.0f}% |\n",
               100 * measure(world).stretch, 100 * twin.worstStretch());
}

} // namespace dtlab
