#include "app/commands.h"
#include "app/terminal.h"
#include "core/experiment/tables.h"
#include "core/files/reader.h"

namespace dtlab {
namespace {

Result<std::vector<Message>> printTable(const Experiment& experiment, bool states,
                                        const TableOptions& options)
{
    if (const std::optional<Scene>& scene = experiment.scene)
        return SceneRun::of(experiment).map([&](const SceneRun& run) {
            return states ? writeStates(run, *scene, options) : writeMeasurements(run, options);
        });
    if (states)
        return failure(phrase("Only a scene has states to print.").at({"--states"}));
    return makePlan(experiment).map([&](const Plan& plan) {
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
    const Result<std::vector<Message>> troubles =
        reader.finish(every)
            .and_then([&](std::int64_t) { return experimentOf(arguments); })
            .and_then([&](const Experiment& experiment) {
                return printTable(experiment, arguments.states, {every, print, terminalProgress()});
            });
    if (!troubles)
        return failure(troubles.error());
    for (const Message& trouble : *troubles)
        warn(trouble);
    return Exit::Done;
}

} // namespace dtlab
