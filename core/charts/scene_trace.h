#pragma once

#include "core/charts/thinning.h"
#include "core/scenes/scene_run.h"

namespace dtlab {

/// What the charts need to know of a scene's run so far, in bounded memory.
class SceneTrace {
public:
    explicit SceneTrace(const SceneRun& start);

    /// A step that it has already seen, before a rewind, is passed over.
    void add(const SceneRun& run);
    /// Forgets all that came after this state, because it will now go otherwise.
    void cutAfter(const SceneRun& run);
    /// Given the trace of the correct engine, it draws the two together.
    Chart chart(ChartKind kind, const SceneSubject& subject, const ChartSetup& setup,
                const SceneTrace* correct = nullptr) const;

private:
    std::vector<Series> seriesFor(ChartKind kind, int tracked, bool withParts) const;
    Range frame(const std::vector<Series>& series, double Point::* coordinate, double leastSpan,
                const Series* whole) const;

    Measurements start_;
    std::int64_t steps_ = -1;
    double duration_ = 0;
    double calmUntil_ = std::numeric_limits<double>::infinity(); ///< What comes later is an explosion.
    std::map<ChartKind, Envelope> curves_;
    Envelope weight_;
    std::size_t portraitBudget_;
    std::vector<PathThinner> portraits_;
};

} // namespace dtlab
