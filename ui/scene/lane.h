#pragma once

#include "core/base/timeline.h"
#include "core/charts/scene_charts.h"

#include <future>

namespace dtlab {

/// One of the worlds that a ScenePlayer runs side by side, with its past and its curves.
struct Lane {
    WorldTag tag;
    Scene scene;
    std::shared_ptr<Script> script; ///< The events, which all lanes share, at its own steps.
    Timeline<SceneRun> timeline;
    SceneTrace trace;
    std::optional<World> wreck; ///< Of a run that has blown up, while those beside it go on.
    /// The next step, worked out on another thread while this one is painted. That thread reads the timeline
    /// and the script, so this must be emptied before any change to either.
    std::future<std::optional<SceneRun>> ahead;

    /// For the variant with this index, one of `count`.
    static Lane of(const SceneVariant& variant, std::size_t index, std::size_t count,
                   const std::shared_ptr<Script>& script);

    bool advance();
    /// Steps and traces it for as long as that does not take it past this time.
    void advanceUntil(double time);
    void goToStep(std::int64_t step);
    /// Starts on the next step, unless that is under way.
    void workAhead();
    /// From here on, it will go otherwise.
    void forgetFuture();
};

} // namespace dtlab
