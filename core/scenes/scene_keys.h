#pragma once

#include "core/files/field.h"
#include "core/scenes/scene_subject.h"

namespace dtlab {

// The most that a scene's [set] table may ask for.
inline constexpr int mostRepeats = 1000; ///< Of sub-steps, or of iterations.
inline constexpr int mostContactPairs = 200'000;

/// The keys that only an experiment on a scene has.
Fields sceneFields(SceneSubject& subject);
/// The names of those that say what is in the scene: its objects, and what acts on them.
const std::vector<std::string>& contentKeys();
/// The keys of its [set] table.
Fields settingFields(Scene& scene);

Field faultsField(std::vector<std::string>& faults);

const Keywords<WorldAxis>& worldAxes();
const Keywords<Overlay>& overlays();

} // namespace dtlab
