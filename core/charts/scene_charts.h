#pragma once

#include "core/charts/scene_trace.h"
#include "core/scenes/variants.h"

#include <span>

namespace dtlab {

/// What tells one of a scene's worlds from the others, in charts and over its 3D view.
struct WorldTag {
    SceneVariant::Role role = SceneVariant::Role::Alone;
    Message label;
    CurveLook look;
};

/// The tag of the variant with this index.
WorldTag tagOf(const SceneVariant& variant, std::size_t index);

struct TracedWorld {
    WorldTag tag;
    const SceneTrace* trace = nullptr;
};

/// A chart of one world in detail, or of several with a curve for each. They come in the order of
/// variantsOf().
Chart sceneChart(ChartKind kind, const SceneSubject& subject, const ChartSetup& setup,
                 std::span<const TracedWorld> worlds);

} // namespace dtlab
