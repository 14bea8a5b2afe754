#include "lessons/model/scene_log.h"

#include "core/base/text.h"
#include "core/experiment/scene_run.h"

#include <algorithm>
#include <numbers>

namespace dtlab {
namespace {

// Each list of names goes with the function under it.
constexpr std::array worldColumns{"t",       "n",        "energy",    "kinetic", "potential", "penetration",
                                  "stretch", "contacts", "awake",     "support", "weight",    "turnover",
                                  "step",    "room",     "overflows", "px",      "py",        "pz"};

std::vector<double> worldRow(const SceneRun& run)
{
    const World& world = run.world();
    Vec3 p = Vec3::Zero();
    for (int object = 0; object < world.objectCount(); ++object) {
        const Lattice* lattice = world.latticeOf(object);
        const double mass = lattice ? lattice->size * lattice->particleMass
                                    : world.bodies[world.bodyOf(object).value_or(0)].mass;
        p += mass * centreOf(world, object).v;
    }
    const Measurements& m = run.measurements();
    return {run.time(),
            static_cast<double>(run.steps()),
            m.energy(),
            m.kinetic,
            m.potential,
            m.penetration,
            m.stretch,
            1.0 * m.contacts,
            1.0 * m.awake,
            m.support,
            m.weight,
            m.turnover,
            m.step,
            1.0 * m.room,
            static_cast<double>(world.overflows()),
            p.x(),
            p.y(),
            p.z()};
}

constexpr std::array objectColumns{"x",     "y",      "z",       "vx",      "vy",   "vz",
                                   "speed", "lowest", "highest", "fastest", "spin", "angular_momentum",
                                   "tilt",  "asleep"};

std::vector<double> objectRow(const World& world, int object)
{
    const auto [x, v] = centreOf(world, object);
    std::vector<double> row{x.x(), x.y(), x.z(), v.x(), v.y(), v.z(), v.norm()};
    if (const Lattice* lattice = world.latticeOf(object)) {
        double lowest = x.y();
        double highest = x.y();
        double fastest = 0;
        for (const Particle& particle : world.particlesOf(*lattice)) {
            lowest = std::min(lowest, particle.x.y());
            highest = std::max(highest, particle.x.y());
            fastest = std::max(fastest, particle.v.norm());
        }
        row.insert(row.end(), {lowest, highest, fastest, unmeasured, unmeasured, unmeasured, 0});
        return row;
    }
    const Body& body = world.bodies[world.bodyOf(object).value_or(0)];
    const double reach =
        body.shape == Shape::Sphere ? body.halfSize.y() : body.axes.row(1).cwiseAbs().dot(body.halfSize);
    const Vec3 momentum = body.inertia.cwiseProduct(body.axes.transpose() * body.velocity.w);
    const double tilt = std::acos(std::clamp(body.axes(1, 1), -1.0, 1.0)) * 180 / std::numbers::pi;
    row.insert(row.end(), {x.y() - reach, x.y() + reach, v.norm(), body.velocity.w.norm(), momentum.norm(),
                           tilt, body.asleep ? 1.0 : 0.0});
    return row;
}

} // namespace

Result<SceneLog> logScene(const Experiment& experiment, const std::vector<std::string>& objects,
                          const Progress& progress)
{
    constexpr std::int64_t mostSteps = 20'000;
    Result<SceneRun> run = SceneRun::of(experiment);
    if (!run)
        return failure(run.error());
    if (run->schedule().steps > mostSteps)
        return failure(phrase("A lesson can measure a scene for at most %1 steps.").arg(mostSteps));

    SceneLog log{.dt = run->schedule().meanStep()};
    const Scene scene = experiment.scene.value_or(Scene{});
    std::map<std::string, int> followed;
    for (int object = 0; object < scene.objectCount(); ++object) {
        if (std::ranges::count(objects, log.names.emplace_back(scene.object(object).name)) > 0)
            followed[log.names.back()] = object;
        if (object == experiment.view.tracked)
            followed[""] = object;
    }
    do {
        log.world.push_back(worldRow(*run));
        for (const auto& [name, object] : followed)
            log.objects[name].push_back(objectRow(run->world(), object));
    } while (goOn(progress, run->shareDone()) && run->advance());
    log.finished = !run->blewUp();
    return log;
}

/// Besides each column's name, an expression knows it with 0 for its start, and with _prev for the row
/// before.
Result<double> SceneLog::measure(const Measure& measure, const Values& earlier) const
{
    if (measure.kind == Measure::Kind::Finished)
        return finished ? 1.0 : 0.0;
    if (!objects.contains(measure.object))
        return failure(withSuggestion(
            phrase("No object that fits here is named “%1”.").arg(measure.object).at(measure.place),
            measure.object, names));

    const auto rowAt = [&](std::size_t n) {
        std::vector<double> row = world[n];
        const std::vector<double>& own = objects.at(measure.object)[n];
        row.insert(row.end(), own.begin(), own.end());
        return row;
    };
    std::vector<std::string> columns(worldColumns.begin(), worldColumns.end());
    columns.insert(columns.end(), objectColumns.begin(), objectColumns.end());
    Scope scope{.constants = earlier};
    scope.constants["dt"] = dt;
    std::vector<double> previous = rowAt(0);
    for (std::size_t i = 0; i < columns.size(); ++i) {
        scope.addInput(columns[i]);
        scope.addInput(columns[i] + "_prev");
        scope.constants[columns[i] + "0"] = previous[i];
    }

    return compile(scope, std::vector{measure.expression}, measure.place).map([&](const Program& program) {
        Evaluator<double> expression(program);
        Reduction reduction(measure);
        for (std::size_t n = 0; n < world.size(); ++n) {
            const std::vector<double> row = rowAt(n);
            for (std::ptrdiff_t i = 0; i < std::ssize(row); ++i) {
                expression.input(2 * i) = row[i];
                expression.input(2 * i + 1) = previous[i];
            }
            expression.run();
            if (reduction.wants(row[0]) || (measure.kind == Measure::Kind::Last && n + 1 == world.size()))
                reduction.add(row[0], expression.output(0));
            previous = row;
        }
        return reduction.result();
    });
}

} // namespace dtlab
