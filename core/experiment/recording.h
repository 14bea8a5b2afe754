#pragma once

#include "core/base/progress.h"
#include "core/experiment/experiment.h"
#include "core/scenes/scene_run.h"

namespace dtlab {

/// A run as its scene, its inputs, and a fingerprint of every state that they led to.
struct Recording {
    SceneExperiment experiment;
    int engine = 0;                    ///< Its revision.
    std::vector<std::uint64_t> hashes; ///< Of the start, and after each step.

    bool isComparable() const;
};

/// `hashes` must be those of this engine. Whatever the script holds beyond them is left out.
Recording recordingOf(SceneExperiment experiment, Script script, std::vector<std::uint64_t> hashes);

/// An experiment file, then a line for each hash.
std::string writeRecording(const Recording& recording);
bool looksLikeRecording(std::string_view text);
Result<Recording> readRecording(std::string_view text, const std::string& source);
/// Only the experiment's keys, so that a recording can serve wherever an experiment file does.
Result<Node> experimentKeysOf(std::string_view recording, const std::string& source);

/// How a replay has gone so far.
struct Replay {
    std::int64_t steps = 0;
    std::optional<std::int64_t> firstDifference; ///< 0 is the start.

    /// Holds one more state against the recording.
    void compare(const Recording& recording, const SceneRun& run);
    Message verdict(const Recording& recording, const Schedule& schedule) const;
};

/// Stops at the first difference.
Replay replay(const Recording& recording, SceneRun run, const Progress& progress = {});

} // namespace dtlab
