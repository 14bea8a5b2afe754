#pragma once

#include "core/scenes/review.h"

namespace dtlab {

/// Runs the scene with one change after another, the cheapest first, until a problem is gone and no new one
/// has come in its place. Each finding gets a cure, or else advice.
void findCures(const SceneSubject& subject, std::vector<SceneFinding>& findings,
               const Progress& progress = {});

} // namespace dtlab
