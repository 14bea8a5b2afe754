#pragma once

#include "core/base/progress.h"
#include "core/equations/plan.h"
#include "core/experiment/scene_state.h"
#include "core/scenes/scene_run.h"

namespace dtlab {

/// Takes text as it is made. Returning false stops the run.
using TextSink = std::function<bool(std::string_view)>;

struct TableOptions {
    std::int64_t every = 1; ///< Besides every such step, the first and the last are always written.
    TextSink sink;
    Progress progress;
    std::vector<std::uint64_t>* hashes = nullptr; ///< If given, gets that of every state of a scene.
    /// Of equations: adds each run's steps, rejections and evaluations to what is returned.
    bool reportsWork = false;
    /// Of a scene with runs: this one's label. It is written first in each row.
    std::optional<std::string> run;
    bool hasHeader = true; ///< Of a scene's CSV.
};

SceneState stateOf(const World& world, const Scene& scene);

// Each streams its rows, and returns what went wrong in the simulation, if anything.

/// CSV of `method,t,<variables>[,energy]`, for each trial in turn.
std::vector<Message> writeRows(const Plan& plan, const TableOptions& options);
/// CSV of a scene's measurements.
std::vector<Message> writeMeasurements(SceneRun run, const TableOptions& options);
/// One line of JSON for each state of a scene.
std::vector<Message> writeStates(SceneRun run, const Scene& scene, const TableOptions& options);

} // namespace dtlab
