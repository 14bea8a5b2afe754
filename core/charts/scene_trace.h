#pragma once

#include "core/charts/thinning.h"
#include "core/experiment/scene_run.h"

namespace dtlab {

/// What the charts need to know of a scene's run so far, in bounded memory.
class SceneTrace {
public:
    SceneTrace(Experiment experiment, const SceneRun& start);

    /// A step that it has already seen, before a rewind, is passed over.
    void add(const SceneRun& run);
    /// `tracked` is the object whose phase portrait is drawn.
    Chart chart(ChartKind kind, int tracked) const;

private:
    Chart phaseChart(int tracked) const;

    Experiment experiment_;
    double duration_;
    Measurements start_;
    std::int64_t steps_ = -1;
    std::map<ChartKind, Envelope> curves_;
    std::vector<PathThinner> portraits_;
};

Message labelOf(const ObjectSpec& object);

} // namespace dtlab
