#pragma once

#include "lessons/model/measure.h"

namespace dtlab {

/// What a scene did, step by step, so that many measurements cost one run.
struct SceneLog {
    using Rows = std::vector<std::vector<double>>;

    Rows world;
    std::map<std::string, Rows> objects; ///< By name; the empty name is the one that the scene tracks.
    std::vector<std::string> names;      ///< Of all its objects, logged or not.
    double dt = 0;
    bool finished = false;

    Result<double> measure(const Measure& measure, const Values& earlier) const;
};

/// Of `objects`, those that the scene has are logged.
Result<SceneLog> logScene(const Experiment& experiment, const std::vector<std::string>& objects,
                          const Progress& progress);

} // namespace dtlab
