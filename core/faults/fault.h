#pragma once

#include "core/base/result.h"
#include "core/engine/stage.h"

#include <optional>
#include <span>

// Wrong code lives only in this folder, and says so. The correct engine knows nothing of it:
// a fault is an edit to the lists of stages.

namespace dtlab {

/// One change to a list of stages. It names stages of the correct engine, so it finds its place whatever
/// other edits have done.
struct Edit {
    std::optional<Stage> removed;
    std::optional<Stage> added;
    Stage place; ///< What is added goes next to this.
    bool goesAfter = false;
};

inline Edit drop(Stage stage)
{
    return {stage, std::nullopt, stage};
}

inline Edit replace(Stage stage, Stage with)
{
    return {stage, with, stage, true};
}

inline Edit insertAfter(Stage place, Stage stage)
{
    return {std::nullopt, stage, place, true};
}

inline Edit moveBefore(Stage stage, Stage place)
{
    return {stage, stage, place};
}

/// A mistake that real engines make: how it is described to the learner, and the edits that make it.
struct Fault {
    std::string id;
    Message name;
    Message symptom;
    Message cause;
    Message cure;
    std::vector<Edit> edits;
    /// The lowest mystery number that can hide it. A new fault takes one above all that any release has
    /// offered, so that those keep their faults.
    std::uint64_t firstMystery = 0;
};

const std::vector<Fault>& allFaults();
/// By id, in any letter case.
Result<const Fault*> faultNamed(std::string_view id, const Place& place = {});
/// The hidden fault of a mystery. Everyone who enters the same number gets the same one.
const Fault& mysteryFault(std::uint64_t number, std::span<const Fault> faults = allFaults());

/// One line of the difference between the correct engine and a broken one.
struct DiffLine {
    enum class Change { Kept, Removed, Added };

    Stage stage;
    Change change = Change::Kept;
};

/// One of the pipeline's lists, with the faults' edits marked.
std::vector<DiffLine> diffOf(const Stages& correct, const std::vector<const Fault*>& faults);

/// Fails for an edit that names no stage of `correct`, and for two faults that change the same stage.
Result<Pipeline> applyFaults(const Pipeline& correct, std::vector<const Fault*> faults);
/// The standard pipeline with these faults applied. Fails as applyFaults does, and for an unknown id.
Result<Pipeline> pipelineWith(const std::vector<std::string>& ids);

} // namespace dtlab
