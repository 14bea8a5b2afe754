#include "app/asked_experiment.h"
#include "app/commands.h"
#include "app/readings.h"
#include "app/terminal.h"
#include "core/experiment/recording.h"
#include "core/experiment/tables.h"
#include "core/files/reader.h"
#include "core/scenes/variants.h"
#include "lessons/files/user_files.h"

namespace dtlab {
namespace {

using Troubles = std::vector<Message>;

Troubles printRun(const SceneRun& run, const Scene& scene, const Arguments& arguments,
                  const TableOptions& options)
{
    return arguments.states ? writeStates(run, scene, options) : writeMeasurements(run, options);
}

/// One run after another, in one table. A recording is of the first.
Troubles printRuns(const SceneSubject& subject, const Arguments& arguments, TableOptions options)
{
    Troubles troubles;
    for (const SceneVariant& variant : variantsOf(subject).value_or(std::vector<SceneVariant>())) {
        options.run = variant.label.text();
        for (const Message& trouble :
             printRun(SceneRun::of(variant.subject).value(), variant.subject.scene, arguments, options))
            troubles.push_back(trouble.at({*options.run}));
        options.hasHeader = false;
        options.hashes = nullptr;
    }
    return troubles;
}

Result<Troubles> printOnEngine(const SceneSubject& subject, const Arguments& arguments,
                               const TableOptions& options)
{
    if (!arguments.record.empty())
        return failure(notOnOutsideEngine().at({"--record"}));
    if (!subject.faults.empty() || !subject.runs.empty())
        warn(phrase("Your engine runs this scene once, and without dtlab’s faults."));
    return SceneRun::of(subject).and_then([&](const SceneRun& run) -> Result<Troubles> {
        Troubles troubles = printRun(run, subject.scene, arguments, options);
        return run.outside()->trouble().empty() ? Result<Troubles>(troubles)
                                                : failure(run.outside()->trouble());
    });
}

Result<Troubles> printScene(const SceneExperiment& experiment, const Arguments& arguments,
                            TableOptions options)
{
    if (arguments.stats)
        return failure(phrase("Only equations have rejected steps to count.").at({"--stats"}));
    std::ranges::for_each(experiment.remarks, warn);
    if (experiment.engine)
        return printOnEngine(experiment, arguments, options);
    return (experiment.runs.empty() ? Result<void>() : checkSceneRuns(experiment))
        .and_then([&] { return SceneRun::of(experiment); })
        .and_then([&](const SceneRun& run) -> Result<Troubles> {
            const auto printAll = [&] {
                return experiment.runs.empty() ? printRun(run, experiment.scene, arguments, options)
                                               : printRuns(experiment, arguments, options);
            };
            if (arguments.record.empty())
                return printAll();
            // The file is opened first, so that a bad path is refused before a long run rather than after.
            Troubles troubles;
            return writeFile(QString::fromStdString(arguments.record),
                             [&](const TextSink& sink) {
                                 std::vector<std::uint64_t> hashes;
                                 options.hashes = &hashes;
                                 troubles = printAll();
                                 return sink(writeRecording(
                                     recordingOf(experiment, run.script(), std::move(hashes))));
                             })
                .map([&] { return troubles; });
        });
}

Result<Troubles> printEquations(const EquationSubject& subject, const Arguments& arguments,
                                const TableOptions& options)
{
    if (arguments.states)
        return failure(phrase("Only a scene has states to print.").at({"--states"}));
    if (!arguments.record.empty())
        return failure(phrase("A recording must be of a scene.").at({"--record"}));
    return makePlan(subject).map([&](const Plan& plan) {
        warnOfReadings(plan);
        for (const Trial& trial : plan.trials)
            if (const Message loss = caveat(trial.method, *trial.system, trial.schedule.stepVaries());
                !loss.empty())
                warn(loss.at({trial.id}));
        return writeRows(plan, options);
    });
}

} // namespace

Result<Exit> runCommand(const Arguments& arguments)
{
    Reader reader;
    const std::int64_t every =
        arguments.every ? reader.wholeNumber(*arguments.every, 1, std::int64_t{1} << 60) : 1;
    const Result<Troubles> troubles =
        reader.finish(every)
            .and_then([&](std::int64_t) { return experimentOnEngine(arguments); })
            .and_then([&](const Experiment& experiment) {
                const TableOptions options{every, print, terminalProgress(), nullptr, arguments.stats};
                return experiment.visit(
                    [&](const SceneExperiment& scene) { return printScene(scene, arguments, options); },
                    [&](const EquationSubject& equations) {
                        return printEquations(equations, arguments, options);
                    });
            });
    if (!troubles)
        return failure(troubles.error());
    for (const Message& trouble : *troubles)
        warn(trouble);
    return Exit::Done;
}

} // namespace dtlab
