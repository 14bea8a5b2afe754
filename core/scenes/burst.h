#pragma once

#include "core/scenes/scene_run.h"

namespace dtlab {

/// The moments in which a world flies apart, for slow motion. An unstable vibration can grow a hundredfold in
/// each sub-step, so a world that is whole after one step may be kilometres wide after the next. A burst
/// holds the sub-steps in between. Within a sub-step everything moves in a straight line, so it can be shown
/// there too.
class Burst {
public:
    /// s. How long the slow motion lasts for a viewer.
    static constexpr double showingTime = 2.5;

    /// `lastWhole` is a run that is about to blow up, at its SceneRun::lastWhole().
    explicit Burst(const SceneRun& lastWhole);

    /// From 0, the whole world, to 1, where the pieces are about to leave the picture. The pace is such that
    /// the pieces seem to move steadily. Only positions and the time differ from the whole world's.
    World at(double share) const;
    /// In simulated seconds.
    double duration() const { return moments_.back().time - moments_.front().time; }

private:
    struct Moment {
        double time = 0;
        double travelled = 0;     ///< By the fastest point, since the first moment.
        std::vector<Vec3> points; ///< The bodies' centres, and then the particles.
    };

    static Moment between(const Moment& from, const Moment& to, double fraction);

    World whole_;
    std::vector<Moment> moments_;
};

} // namespace dtlab
