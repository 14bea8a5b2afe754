#pragma once

#include "core/scenes/problems.h"

// From a problem to what the user is told: what happened, why, and what to change.

namespace dtlab {

/// A change to a scene.
struct Cure {
    Message text; ///< What to change, in the keys of a scene file.
    std::function<void(SceneSubject&)> apply;
};

/// A problem, in words.
struct SceneFinding {
    Problem problem;
    Message message;
    Message cause;
    std::optional<Cure> cure;       ///< The scene has been run with it, and the problem was gone.
    Message advice;                 ///< In its place, where no change that was tried has helped.
    std::optional<std::size_t> run; ///< Where the scene has runs, the one that it is in.
};

/// What and why, without a cure yet.
std::vector<SceneFinding> sceneFindings(const SceneSubject& subject, const std::vector<Problem>& problems);
/// Runs the scene, or each of its runs, to its end.
std::vector<SceneFinding> reviewScene(const SceneSubject& subject, const Progress& progress = {});

} // namespace dtlab
