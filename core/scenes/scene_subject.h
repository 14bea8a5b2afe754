#pragma once

#include "core/outside/outside_engine.h"
#include "core/scenes/bookmark.h"
#include "core/scenes/view.h"
#include "core/stepping/stepping.h"

namespace dtlab {

/// How one [[run]] differs from its scene.
struct SceneVariation {
    Message label;
    std::vector<double> dt; ///< If empty, the scene's.
    std::optional<std::vector<std::string>> faults;
    Node settings; ///< Keys of [set].
    Node changes;  ///< Under the name of an object, a spring or a joint, a table of its keys.

    bool operator==(const SceneVariation&) const = default;
};

/// A scene, and all else that decides how it runs. SceneRun::of() starts it.
struct SceneSubject {
    Stepping stepping{.dt = {1.0 / 60}, .duration = 10};
    Scene scene;
    View view; ///< A correct engine takes no notice of it, but one of the faults does.
    std::vector<std::string> faults;
    std::vector<SceneVariation> runs; ///< If there are any, they run side by side.

    std::optional<Bookmark> microscope; ///< If there is one, the scene opens under the microscope.

    /// It runs the scene, with ours beside it. Files neither store it nor can name it.
    std::optional<OutsideEngine> engine;

    // Where it came from. Files do not store these.
    std::string shipped;      ///< The id of the shipped scene, or of the fault's showcase, that it still is.
    bool isRecording = false; ///< Its events are what someone did to these very objects.

    std::vector<Message> remarks; ///< On keys of its file that do nothing.

    /// Whether its worlds are equals, each of which goes on where another blows up.
    bool hasRuns() const { return !runs.empty() || engine; }
    bool operator==(const SceneSubject&) const = default;
};

} // namespace dtlab
