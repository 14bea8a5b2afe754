#pragma once

#include "core/scenes/view.h"
#include "core/stepping/stepping.h"

namespace dtlab {

/// A scene, and all else that decides how it runs. SceneRun::of() starts it.
struct SceneSubject {
    Stepping stepping{.dt = {1.0 / 60}, .duration = 10};
    Scene scene;
    View view; ///< A correct engine takes no notice of it, but one of the faults does.
    std::vector<std::string> faults;

    // Where it came from. Files do not store these.
    std::string shipped;      ///< The id of the shipped scene, or of the fault's showcase, that it still is.
    bool isRecording = false; ///< Its events are what someone did to these very objects.

    bool operator==(const SceneSubject&) const = default;
};

} // namespace dtlab
